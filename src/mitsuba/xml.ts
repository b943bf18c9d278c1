/** The elements of Mitsuba's scene format. Values are numbers or our own words: no text of a scene is written. */

import type { Affine, Triple } from '../scene/scene.ts';

/** Lines, not yet indented by their parent. */
export type Xml = readonly string[];

export function element(tag: string, attributes: Record<string, string | number>, ...children: readonly Xml[]): Xml {
  const start = [tag, ...Object.entries(attributes).map(([name, value]) => `${name}="${value}"`)].join(' ');
  const inner = children.flat().map((line) => `  ${line}`);
  return inner.length === 0 ? [`<${start}/>`] : [`<${start}>`, ...inner, `</${tag}>`];
}

export function property(
  kind: 'float' | 'integer' | 'string' | 'boolean' | 'rgb' | 'point' | 'vector',
  name: string,
  value: number | string | boolean | Triple,
): Xml {
  return element(kind, { name, value: Array.isArray(value) ? value.join(', ') : String(value) });
}

export function matrix(name: 'to_world' | 'to_uv', transform: Affine): Xml {
  const value = [...transform, 0, 0, 0, 1].join(' ');
  return element('transform', { name }, element('matrix', { value }));
}

export function toWorld(transform: Affine): Xml {
  return matrix('to_world', transform);
}

export function bsdf(type: string, ...children: readonly Xml[]): Xml {
  return element('bsdf', { type }, ...children);
}

/** The same element, as the parameter of this name. */
export function named(name: string, [start, ...rest]: Xml): Xml {
  return [start.replace(' ', ` name="${name}" `), ...rest];
}
