/** FLIP's colour pipeline. XYZ is relative to the white of D65 throughout, so white is (1, 1, 1). */

import { abs, bitsToFloat, type f32, floatToBits, max, min, sqrt, toF32, toI32, u32 } from '../../lang/index.ts';
import { pow } from '../math/exponential.ts';
import { dot, type Rgb, type Vec3, vec3 } from '../math/vector.ts';

const WHITE_X: f32 = 0.950428545;
const WHITE_Z: f32 = 1.088900371;

/** Narkowicz's fit to the ACES curve is x (A x + B) / (x (C x + D) + E), here with its pre-exposure of 0.6. */
export const ACES_A: f32 = 0.6 * 0.6 * 2.51;
export const ACES_B: f32 = 0.6 * 0.03;
export const ACES_C: f32 = 0.6 * 0.6 * 2.43;
export const ACES_D: f32 = 0.6 * 0.59;
export const ACES_E: f32 = 0.14;

/** The distance from green to blue, the largest there is, to the power 0.7. */
const FARTHEST: f32 = 41.276098;
/** Distances up to the knee take up errors to `KNEE_ERROR`. */
const KNEE: f32 = 0.4 * FARTHEST;
const KNEE_ERROR: f32 = 0.95;

/** NaN gives 0. */
function clip(x: f32, top: f32): f32 {
  return min(max(0, x), top);
}

export function clipColor(color: Rgb): Rgb {
  return vec3(clip(color.x, 1), clip(color.y, 1), clip(color.z, 1));
}

/** The curve has passed 1 long before 64, and stopping there keeps the squares finite. */
function aces(exposed: f32): f32 {
  const x = clip(exposed, 64);
  return (x * (ACES_A * x + ACES_B)) / (x * (ACES_C * x + ACES_D) + ACES_E);
}

export function toneMap(color: Rgb): Rgb {
  return vec3(aces(color.x), aces(color.y), aces(color.z));
}

function rgbToXyz(color: Rgb): Vec3 {
  return vec3(
    dot(color, vec3(0.41238656 / WHITE_X, 0.35759149 / WHITE_X, 0.18045049 / WHITE_X)),
    dot(color, vec3(0.21263682, 0.71518298, 0.0721802)),
    dot(color, vec3(0.01933062 / WHITE_Z, 0.11919716 / WHITE_Z, 0.95037259 / WHITE_Z)),
  );
}

function xyzToRgb(xyz: Vec3): Rgb {
  return vec3(
    dot(xyz, vec3(3.241003275 * WHITE_X, -1.537398934, -0.498615861 * WHITE_Z)),
    dot(xyz, vec3(-0.969224334 * WHITE_X, 1.875930071, 0.041554224 * WHITE_Z)),
    dot(xyz, vec3(0.055639423 * WHITE_X, -0.204011202, 1.057148933 * WHITE_Z)),
  );
}

/** Luminance, red-green and blue-yellow: YyCxCz without its scales and offset, which pass through a filter unchanged. */
export function rgbToOpponent(color: Rgb): Vec3 {
  const xyz = rgbToXyz(color);
  return vec3(xyz.y, xyz.x - xyz.y, xyz.y - xyz.z);
}

/** For normal x > 0. A third of the bits is within 4%; a step of Halley's method and one of Newton's follow. */
function cubeRoot(x: f32): f32 {
  const guess = bitsToFloat(u32(toI32(toF32(floatToBits(x)) * (1 / 3)) + 0x2a5137a0));
  const cube = guess * guess * guess;
  const close = (guess * (cube + x + x)) / (cube + cube + x);
  return close + (x / (close * close) - close) * (1 / 3);
}

function labCurve(t: f32): f32 {
  return t > 216 / 24389 ? cubeRoot(max(t, 216 / 24389)) : t * (841 / 108) + 4 / 29;
}

/** L*a*b* of the nearest colour in the gamut, with chroma scaled by lightness for the Hunt effect. */
export function opponentToHuntLab(color: Vec3): Vec3 {
  const xyz = rgbToXyz(clipColor(xyzToRgb(vec3(color.x + color.y, color.x, color.x - color.z))));
  const y = labCurve(xyz.y);
  const lightness = 116 * y - 16;
  return vec3(lightness, 5 * lightness * (labCurve(xyz.x) - y), 2 * lightness * (y - labCurve(xyz.z)));
}

/** From 0 to 1, for a difference in L*a*b*: its HyAB length, compressed. */
export function colorError(apart: Vec3): f32 {
  const distance = pow(abs(apart.x) + sqrt(apart.y * apart.y + apart.z * apart.z), 0.7);
  return distance < KNEE
    ? distance * (KNEE_ERROR / KNEE)
    : KNEE_ERROR + (distance - KNEE) * ((1 - KNEE_ERROR) / (FARTHEST - KNEE));
}
