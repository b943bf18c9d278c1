/** The rows of `values` that `rows` names, in that order. A row is `width` numbers. */
export function gather<Values extends Float32Array | Float64Array>(
  values: Values,
  width: number,
  rows: Uint32Array,
): Values {
  const gathered = new (values.constructor as new (length: number) => Values)(width * rows.length);
  for (let row = 0; row < rows.length; row++) {
    for (let i = 0; i < width; i++) gathered[width * row + i] = values[width * rows[row] + i];
  }
  return gathered;
}
