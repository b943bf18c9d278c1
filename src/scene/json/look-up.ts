import { describeChoices, type Site, unexpected } from '../site.ts';

/** The entry that `use` names in the scene's `table`, or `use` itself if it is an entry. */
export function lookUp<T extends object>(
  use: string | T,
  named: ReadonlyMap<string, T> | undefined,
  table: string,
  site: Site,
): T {
  const found = typeof use === 'string' ? named?.get(use) : use;
  if (found !== undefined) return found;
  throw unexpected(
    site,
    `a name from "${table}" (${describeChoices([...(named?.keys() ?? [])]) || 'which has none'})`,
    use,
  );
}
