import type { f32 } from '../../lang/index.ts';
import { exp } from './exponential.ts';

/** The error function, for x >= 0, to within 1e-6 (Abramowitz and Stegun, 7.1.26). */
export function erf(x: f32): f32 {
  const t = 1 / (1 + 0.3275911 * x);
  const series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return 1 - series * exp(-x * x);
}
