import * as z from 'zod';
import { SCENE_VERSION, type SceneInput, sceneSchema } from '../../src/scene/schema.ts';
import { city } from './city.ts';
import { cornellBox } from './cornell.ts';
import { gallery } from './gallery.ts';
import { spheres } from './spheres.ts';

const SCHEMA_FILE = 'scene.schema.json';

/** The text of each file in scenes/, by name. */
export function sceneFiles(): Map<string, string> {
  return new Map([
    ['cornell.json', sceneText(cornellBox())],
    ['spheres.json', sceneText(spheres())],
    ['city.json', sceneText(city('etalon'))],
    ['gallery.json', sceneText(gallery())],
    [SCHEMA_FILE, `${JSON.stringify(jsonSchema(), null, 2)}\n`],
  ]);
}

function jsonSchema(): object {
  const schema = z.toJSONSchema(sceneSchema, {
    io: 'input',
    unrepresentable: 'any',
    // Arrays are read-only for TypeScript's sake. An editor would take that to mean the file's text.
    override: ({ jsonSchema }) => delete jsonSchema.readOnly,
  });
  const required = ['version', ...(schema.required ?? [])];
  return { title: 'Etalon scene', allowComments: true, allowTrailingCommas: true, ...schema, required };
}

/** One material, mesh or shape a line. */
function sceneText(scene: SceneInput): string {
  const sections = Object.entries({ $schema: SCHEMA_FILE, version: SCENE_VERSION, ...scene }).map(([key, value]) => {
    if (Array.isArray(value)) return `"${key}": [${block(value.map(line), '  ')}]`;
    const isTable = key === 'materials' || key === 'meshes';
    return isTable ? `"${key}": {${block(Object.entries(value).map(property), '  ')}}` : property([key, value]);
  });
  return `{${block(sections, '')}}\n`;
}

function block(lines: readonly string[], indent: string): string {
  return `\n${lines.map((text) => `${indent}  ${text}`).join(',\n')}\n${indent}`;
}

function property([key, value]: [string, unknown]): string {
  return `"${key}": ${line(value)}`;
}

function line(value: unknown): string {
  return JSON.stringify(value).replace(/":|,(?=")/g, '$& ');
}
