/** The package's "exports" hide its own declarations. */
declare module 'cephes' {
  const cephes: {
    /** The functions can be called once this has settled. */
    readonly compiled: Promise<void>;
    /** The upper tail of chi-square, and its inverse. */
    chdtrc(freedom: number, value: number): number;
    chdtri(freedom: number, chance: number): number;
    erfc(x: number): number;
  };
  export default cephes;
}
