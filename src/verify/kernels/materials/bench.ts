/** Materials in a packed scene, ready to be questioned. */

import type { Interaction } from '../../../kernel/bsdf/material.ts';
import { MATERIAL_ANSWER, MATERIAL_QUESTION, type MaterialQuestion } from '../../../kernel/probe/materials.ts';
import type { Material, Scene } from '../../../scene/scene.ts';
import type { CheckContext } from '../../check.ts';
import type { Columns, Given } from '../columns.ts';
import { openProbe, type Probe, type Topic } from '../probe.ts';
import { MATERIAL } from '../../../kernel/bsdf/record.ts';

export type Answers = Columns<Interaction>;

export type Specimen = (count: number, given: Given<Omit<MaterialQuestion, 'material'>>) => Answers;

const INTERACTION: Topic<MaterialQuestion, Interaction> = {
  stage: 'probeMaterial',
  question: MATERIAL_QUESTION,
  answer: MATERIAL_ANSWER,
};

/** Sphere k has material k, and its centre at (3 k, 0, 0). */
export function sceneOf(materials: readonly Material[]): Scene {
  return {
    sky: { bottom: [0, 0, 0], top: [0, 0, 0] },
    lamps: [],
    shapes: materials.map((material, k) => ({ type: 'sphere', center: [3 * k, 0, 0], radius: 1, inward: false, material })),
    settings: {},
    approximations: [],
  };
}

export async function specimensOf(materials: readonly Material[], context: CheckContext): Promise<Specimen[]> {
  const probe: Probe = await openProbe(sceneOf(materials), context);
  return materials.map((_, k) => (count, given) => probe.ask(INTERACTION, count, { ...given, material: k * MATERIAL.words }));
}
