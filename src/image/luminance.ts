/** The weights of linear red, green and blue in Rec. 709. */
export const LUMINANCE: readonly [number, number, number] = [0.2126, 0.7152, 0.0722];

export function luminanceOf(red: number, green: number, blue: number): number {
  return LUMINANCE[0] * red + LUMINANCE[1] * green + LUMINANCE[2] * blue;
}
