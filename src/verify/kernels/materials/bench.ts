/** Materials in a packed scene, ready to be questioned. */

import type { Interaction } from '../../../kernel/bsdf/material.ts';
import { MATERIAL } from '../../../kernel/bsdf/record.ts';
import { MATERIAL_ANSWER, MATERIAL_QUESTION, type MaterialQuestion } from '../../../kernel/probe/materials.ts';
import type { Material, Shape } from '../../../scene/scene.ts';
import type { CheckContext } from '../../check.ts';
import type { Columns, Given } from '../columns.ts';
import { EMPTY_SCENE, openProbe, type Probe, type Topic } from '../probe.ts';
import type { MaterialCase } from './cases.ts';

export type Answers = Columns<Interaction>;

export type Specimen = (count: number, given: Given<Omit<MaterialQuestion, 'material'>>) => Answers;

const INTERACTION: Topic<MaterialQuestion, Interaction> = {
  stage: 'probeMaterial',
  question: MATERIAL_QUESTION,
  answer: MATERIAL_ANSWER,
};

/** The table of materials is in the order of the shapes, so the offset of one is its index times `MATERIAL.words`. */
export function probeOf(materials: readonly Material[], context: CheckContext): Promise<Probe> {
  const shapes = materials.map(
    (material, index): Shape => ({ type: 'sphere', center: [3 * index, 0, 0], radius: 1, inward: false, material }),
  );
  return openProbe({ ...EMPTY_SCENE, shapes }, context);
}

export async function specimensOf(cases: readonly MaterialCase[], context: CheckContext): Promise<Specimen[]> {
  const probe = await probeOf(
    cases.map(({ given }) => given),
    context,
  );
  return cases.map(
    (_, index) => (count, given) => probe.ask(INTERACTION, count, { ...given, material: index * MATERIAL.words }),
  );
}
