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
  // A name that an earlier camera has would choose that one.
  const names = cameras.map(({ name }) => name);
  const choices = describeChoices(cameras.map(({ name }, at) => (name && names.indexOf(name) === at ? name : at)));
  const advice = choices ? `expected ${choices}` : 'the scene has none';
  throw new InputError(`there is no camera ${JSON.stringify(wanted)}; ${advice}`, { file });
}
