/** Two-point Gauss-Legendre on equal steps. It never looks at their ends, where `f` may jump. */
export function integrate(f: (x: number) => number, from: number, to: number, steps: number): number {
  const step = (to - from) / steps;
  const reach = step / Math.sqrt(12);
  let sum = 0;
  for (let i = 0; i < steps; i++) {
    const middle = from + (i + 0.5) * step;
    sum += f(middle - reach) + f(middle + reach);
  }
  return (sum * step) / 2;
}
