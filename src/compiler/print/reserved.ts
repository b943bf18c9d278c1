/** Names that mean something in one of the GPU languages get a trailing underscore, alike in all four. */

function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Keywords, reserved words and macros, and the few functions that printed code itself calls. */
const NEVER: ReadonlySet<string> = words(`
  NULL Self abstract active alias alignas alignof and as asm async attribute auto await become bitcast bool bound
  buffer cast centroid char coherent column_major common compile complex concept constant constexpr crate decltype
  diagnostic discard double enable explicit extern external fallthrough filter final fixed flat float fn friend from
  generic get global goto half highp imaginary impl inline inout input int invariant kernel layout local long loop
  lowp macro main match mediump meta mod module move mut mutable namespace nil noexcept noinline noperspective not
  nullptr of operator or out output override partition pass patch pipe precise precision priv ptr pub read_only
  read_write readonly ref register require requires resource restrict sample sampler select self set shared short
  signed sizeof smooth snorm std struct subroutine superp target template trait type typedef typeid typename uchar
  uint ulong uniform uniforms union unless unorm unsafe unsigned unsized use ushort using varying virtual volatile
  wgsl where write_only writeonly xor array atomic popcount INFINITY NAN HUGE_VAL EOF
`);

/** Built-in functions. A variable or a field may have such a name, but a function may not. */
const BUILT_IN: ReadonlySet<string> = words(`
  acos acosh all any asin asinh atan atan2 atanh barrier cbrt ceil clamp clz copysign cos cosh cross degrees
  determinant distance dot equal erf exp exp2 faceforward fma fmax fmin fmod fract frexp hypot inverse isinf isnan
  ldexp length log log10 log2 mad mix modf noise norm normalize pow radians reflect refract remainder rotate round
  rsqrt saturate shuffle sign sin sincos sinh smoothstep step tan tanh texture transpose trunc
`);

/** Vector and matrix types. */
const TYPE: RegExp = /^([biud]?vec[234][fhiu]?|d?mat[234](x[234])?[fh]?|(float|u?int|u?char|half|double)\d+|f16)$/;

export function safeName(name: string, atTopLevel: boolean): string {
  return NEVER.has(name) || TYPE.test(name) || (atTopLevel && BUILT_IN.has(name)) ? `${name}_` : name;
}
