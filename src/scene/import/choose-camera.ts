import { InputError } from '../../io/input-error.ts';
import { describeChoices } from '../site.ts';

/** The one that `wanted` names or numbers, or else the first, if there is any. */
export function chooseCamera<T extends { readonly name?: string }>(
  cameras: readonly T[],
  wanted: string | undefined,
  file: string | undefined,
): T | undefined {
  if (wanted === undefined) return cameras[0];
  const found =
    cameras.find(({ name }) => name === wanted) ?? (/^\d+$/.test(wanted) ? cameras[Number(wanted)] : undefined);
  if (found) return found;
  const choices = describeChoices(cameras.map(({ name }, index) => name || index));
  throw new InputError(`there is no camera ${JSON.stringify(wanted)}; the scene has ${choices || 'none'}`, { file });
}
