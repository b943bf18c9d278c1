/** A typed array whose length is not known in advance. */
export class GrowingArray<Values extends Float32Array | Float64Array | Uint32Array> {
  length = 0;
  private readonly Type: new (
    length: number,
  ) => Values;
  private values: Values;

  constructor(Type: new (length: number) => Values) {
    this.Type = Type;
    this.values = new Type(256);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  padTo(length: number, value: number): void {
    while (this.length < length) this.push(value);
  }

  /** A copy without the spare room. */
  toArray(): Values {
    return this.values.slice(0, this.length) as Values;
  }

  private grow(): void {
    const larger = new this.Type(2 * this.length);
    larger.set(this.values);
    this.values = larger;
  }
}
