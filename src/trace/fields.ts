/**
 * The fields of a path's log, and the text that holds one:
 *
 *     etalon-trace 1                    printf("etalon-trace 1\n");
 *     pixel 12 34                       printf("pixel %u %u\n", x, y);
 *     sample 5                          printf("sample %u\n", sample);
 *     origin 0 0 0                      printf("origin %.17g %.17g %.17g\n", o[0], o[1], o[2]);
 *     0 camera.random 0x3622cd16 ...    printf("%u %s", bounce, name); then each word; then "\n"
 *     0 ray.origin 278 273 -800
 *     0 hit.primitive 7
 *
 * After the four lines of the header, each entry is one line, `BOUNCE FIELD VALUE...`, with single spaces. By the
 * field's kind, each of its words is printed with `WORD_FORMATS`. Bounces count from 0, and each `radiance` entry
 * ends one. Positions are as the kernels hold them: relative to `origin`, the point that the scene was packed about.
 */

import * as log from '../kernel/integrator/log.ts';

export const FORMAT_LINE: string = 'etalon-trace 1';

/** A `decision` is a whole number that picks a branch: a primitive, a material, a lobe, or 0 or 1 for no or yes. */
export type FieldKind = 'random' | 'float' | 'decision';

/** For printf. Nine digits give back every f32 exactly. */
export const WORD_FORMATS: Readonly<Record<FieldKind, string>> = { random: '0x%08x', float: '%.9g', decision: '%u' };

export interface Field {
  /** Its `LOG_*` number. */
  readonly id: number;
  readonly name: string;
  /** How many of an entry's four words it uses. */
  readonly words: number;
  readonly kind: FieldKind;
}

function field(id: number, name: string, words: number, kind: FieldKind): Field {
  return { id, name, words, kind };
}

/** Indexed by `LOG_*` number, which is also their order within a bounce. */
export const FIELDS: readonly Field[] = [
  field(log.LOG_CAMERA_RANDOM, 'camera.random', 4, 'random'),
  field(log.LOG_RAY_ORIGIN, 'ray.origin', 3, 'float'),
  field(log.LOG_RAY_DIRECTION, 'ray.direction', 3, 'float'),
  field(log.LOG_HIT_PRIMITIVE, 'hit.primitive', 1, 'decision'),
  field(log.LOG_HIT_DISTANCE, 'hit.distance', 1, 'float'),
  field(log.LOG_HIT_POINT, 'hit.point', 3, 'float'),
  field(log.LOG_HIT_NORMAL, 'hit.normal', 3, 'float'),
  field(log.LOG_HIT_SHADING_NORMAL, 'hit.shading_normal', 3, 'float'),
  field(log.LOG_HIT_MATERIAL, 'hit.material', 1, 'decision'),
  field(log.LOG_EMISSION_PDF, 'emission.pdf', 1, 'float'),
  field(log.LOG_EMISSION_MIS, 'emission.mis', 1, 'float'),
  field(log.LOG_LIGHT_RANDOM, 'light.random', 4, 'random'),
  field(log.LOG_LIGHT_POINT, 'light.point', 3, 'float'),
  field(log.LOG_LIGHT_COSINE, 'light.cosine', 1, 'float'),
  field(log.LOG_LIGHT_PDF, 'light.pdf', 1, 'float'),
  field(log.LOG_LIGHT_SCATTER_PDF, 'light.scatter_pdf', 1, 'float'),
  field(log.LOG_LIGHT_MIS, 'light.mis', 1, 'float'),
  field(log.LOG_SCATTER_RANDOM, 'scatter.random', 4, 'random'),
  field(log.LOG_SCATTER_LOBE, 'scatter.lobe', 1, 'decision'),
  field(log.LOG_SCATTER_DIRECTION, 'scatter.direction', 3, 'float'),
  field(log.LOG_SCATTER_PDF, 'scatter.pdf', 1, 'float'),
  field(log.LOG_SCATTER_WEIGHT, 'scatter.weight', 3, 'float'),
  field(log.LOG_ROULETTE_CHANCE, 'roulette.chance', 1, 'float'),
  field(log.LOG_SURVIVES, 'survives', 1, 'decision'),
  field(log.LOG_THROUGHPUT, 'throughput', 3, 'float'),
  field(log.LOG_LIGHT_VISIBLE, 'light.visible', 1, 'decision'),
  field(log.LOG_RADIANCE, 'radiance', 3, 'float'),
].sort((a, b) => a.id - b.id);

export const FIELD_NAMED: ReadonlyMap<string, Field> = new Map(FIELDS.map((each) => [each.name, each]));
