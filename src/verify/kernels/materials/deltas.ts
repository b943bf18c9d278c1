/** Lobes of one direction, against the laws of Fresnel and Snell. */

import {
  absEach,
  add,
  addScaled,
  length,
  maxComponent,
  type Rgb,
  sub,
  type Vec3,
} from '../../../kernel/math/vector.ts';
import { pointAt } from '../columns.ts';
import { BLACK } from '../models/model.ts';
import { compression, type Drawn, isDelta, type View } from './densities.ts';

/** The number that picks a lobe takes this many even steps, so that a lobe's chance is found to one step. */
const STEPS: number = 2 ** 15;
const EVEN_STEPS: Float32Array = Float32Array.from({ length: STEPS }, (_, step) => (step + 0.5) / STEPS);

/** In radians. */
const DIRECTION_TOLERANCE: number = 2e-5;

interface Account {
  readonly wi: Vec3;
  /** What the model gives, less what has been drawn. */
  balance: Rgb;
}

/** The largest error in the share of light that takes one direction. Light that takes a wrong one counts whole. */
export function deltaError({ specimen, model, wo }: View, random: Drawn): number {
  const lobes = model.deltas?.(wo) ?? [];
  const drawn = lobes.length > 0 ? specimen(STEPS, { wo, u: { x: 0.3, y: 0.6 }, lobe: EVEN_STEPS }).scatter : random;
  const accounts: Account[] = [];
  function accountFor(wi: Vec3): Account {
    for (const account of accounts) if (length(sub(account.wi, wi)) < DIRECTION_TOLERANCE) return account;
    return accounts[accounts.push({ wi, balance: BLACK }) - 1];
  }
  for (const { wi, albedo } of lobes) if (wi) accountFor(wi).balance = add(accountFor(wi).balance, albedo);
  for (let index = 0; index < drawn.pdf.length; index++) {
    if (!isDelta(drawn, index)) continue;
    if (accounts.length > 2 * lobes.length + 1) return 1;
    const account = accountFor(pointAt(drawn.wi, index));
    const share = compression(model, wo, account.wi) / drawn.pdf.length;
    account.balance = addScaled(account.balance, pointAt(drawn.weight, index), -share);
  }
  return Math.max(0, ...accounts.map(({ balance }) => maxComponent(absEach(balance))));
}
