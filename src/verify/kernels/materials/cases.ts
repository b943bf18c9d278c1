/** Materials drawn from the ranges of the scene format, the same on every run. */

import seedrandom from 'seedrandom';
import { InputError } from '../../../io/input-error.ts';
import { loadScene, type SceneInput } from '../../../scene/load.ts';
import type { Material, SphereShape } from '../../../scene/scene.ts';
import { type Form, formsOf, type Range } from './forms.ts';

type Value = string | boolean | number | readonly number[] | undefined;
type Entry = Readonly<Record<string, unknown>>;
type Random = () => number;

export interface MaterialCase {
  /** As a scene file would have it. */
  readonly text: string;
  readonly plain: Material;
  /** What the kernels are given: in half of the cases, textures that hold the same values. */
  readonly given: Material;
}

/** The values that a key takes in turn. Every third case is `white`, which is the hardest on energy. */
type Deck = (range: Range, random: Random, white: boolean) => Value[];

const rounded = (value: number): number => Number(value.toPrecision(3));

/** Both ends of a share, and values well inside. An index lies above or below 1, but not near it. */
const ORDINARY: Deck = ({ least, most, size }, random, white) => {
  const inner = (): number => rounded(most > 1 ? 1.1 + 1.4 * random() : 0.1 + 0.85 * random());
  const below = (): number => (least < 1 ? rounded(1 / inner()) : inner());
  const several = (draw: Random): Value => (size === 1 ? draw() : Array.from({ length: size }, draw));
  if (most > 1) return [several(inner), several(below), several(size === 1 ? inner : () => rounded(30 * random()))];
  if (size === 3) return [white ? 1 : several(inner)];
  return size === 2 ? [0, inner(), several(inner), several(inner)] : [0, 1, inner(), inner()];
};

const AWKWARD: readonly number[] = [1e-30, 1e-7, 0.99e-4, 1.01e-4, 0.0101, 0.5, 1 - 2 ** -24, 1, 1 + 2 ** -23, 1.5];

const EXTREME: Deck = ({ least, most, size }, random) => {
  const values = [least, most, ...AWKWARD.filter((value) => value > least && value < most)];
  const other = (): number => values[Math.floor(random() * values.length)];
  const mixed = values.map((value) => [value, other(), other()].slice(0, size));
  return [least, most, ...values, ...(size > 1 ? mixed : [])];
};

/** Gives a key's value in the case with this index. */
type Dealer = (index: number) => Value;

/** Deals each of a key's values once, in random order, before it deals any again. */
function shuffled({ values, omissible }: Form, deck: Deck, random: Random): Dealer {
  const left: Value[] = [];
  return (index) => {
    if (omissible && random() < 0.5) return undefined;
    if (left.length === 0) left.push(...('least' in values ? deck(values, random, index % 3 === 0) : values));
    return left.splice(Math.floor(random() * left.length), 1)[0];
  };
}

/** The choices count through all their combinations. Each lasts for four cases, and so meets a whole deck of widths. */
function dealersOf(forms: readonly Form[], deck: Deck, random: Random): Dealer[] {
  let period = 4;
  return forms.map((form) => {
    const { values, omissible } = form;
    if (omissible || 'least' in values) return shuffled(form, deck, random);
    const lasts = period;
    period *= values.length;
    return (index) => values[Math.floor(index / lasts) % values.length];
  });
}

/** A 0 stays a constant, since that may turn a feature off. */
function withTextures(entry: Entry, forms: readonly Form[]): Entry {
  const textured = forms
    .filter(({ key, values }) => 'least' in values && values.takesTexture && entry[key] !== 0)
    .map(({ key }) => {
      const value = entry[key];
      const [color, channel] = Array.isArray(value) ? [[...value, 0].slice(0, 3), 'rgb'] : [value, 'r'];
      return [key, { type: 'checkerboard', colors: [color, color], channel }];
    });
  return { ...entry, ...Object.fromEntries(textured) };
}

export async function loadMaterial(material: Entry): Promise<Material> {
  const input: unknown = { shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1, material }] };
  return ((await loadScene(input as SceneInput)).shapes[0] as SphereShape).material;
}

/** Draws that the format refuses, such as a conductor with two indices, are drawn again. */
async function drawCases(type: string, deck: Deck, perKey: number): Promise<MaterialCase[]> {
  const forms = formsOf(type);
  const random = seedrandom(`${type} ${perKey}.`);
  const dealers = dealersOf(forms, deck, random);
  const wanted = perKey * Math.max(2, forms.length);
  const cases: MaterialCase[] = [];
  for (let draws = 0; cases.length < wanted; draws++) {
    const values = forms.map(({ key }, index) => [key, dealers[index](cases.length)]);
    const entry = { type, ...Object.fromEntries(values.filter(([, value]) => value !== undefined)) };
    const plain = await loadMaterial(entry).catch((error) => {
      if (!(error instanceof InputError) || draws > 20 * wanted) throw error;
    });
    if (!plain) continue;
    const textured = cases.length % 2 === 1;
    const given = textured ? await loadMaterial(withTextures(entry, forms)) : plain;
    cases.push({ text: JSON.stringify(entry) + (textured ? ' as textures' : ''), plain, given });
  }
  return cases;
}

/** White, and otherwise as by default: for most types, a material that loses no light. */
async function whiteCase(type: string): Promise<MaterialCase> {
  const colors = formsOf(type).filter(({ values }) => 'least' in values && values.size === 3 && values.most === 1);
  const entry = { type, ...Object.fromEntries(colors.map(({ key }) => [key, 1])) };
  const plain = await loadMaterial(entry);
  return { text: JSON.stringify(entry), plain, given: plain };
}

export async function ordinaryCases(type: string): Promise<MaterialCase[]> {
  return [...(await drawCases(type, ORDINARY, 3)), await whiteCase(type)];
}

export function extremeCases(type: string): Promise<MaterialCase[]> {
  return drawCases(type, EXTREME, 12);
}
