import type { Command } from 'commander';
import type { SceneInfo } from '../scene/info.ts';
import type { LoadOptions } from '../scene/load.ts';
import { addSceneOptions, SCENE_ARGUMENT } from './image-options.ts';

export function addInfoCommand(program: Command): void {
  addSceneOptions(program.command('info'))
    .description("print a scene's counts, bounds and memory, and all of it that is not supported")
    .argument('<scene>', SCENE_ARGUMENT)
    .option('--json', 'print the result as one JSON object')
    .action(async (scene: string, { json, ...options }: LoadOptions & { json?: boolean }) => {
      const info = await (await import('../scene/info.ts')).sceneInfo(scene, options);
      console.log(json ? JSON.stringify(info) : printInfo(info));
    });
}

function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(2)} MiB`;
}

function section(title: string, sentences: readonly string[]): string[] {
  return sentences.length === 0 ? [] : ['', `${title}:`, ...sentences.map((sentence) => `  ${sentence}`)];
}

function printInfo({ counts, bounds, bytes, camera, settings, refused, approximations, hints }: SceneInfo): string {
  const whole = (count: number): string => count.toLocaleString('en');
  const corner = (point: readonly number[]): string =>
    `(${point.map((part) => Number(part.toPrecision(6))).join(', ')})`;
  const arenas = Object.entries(bytes).map(([name, size]) => `${name} ${mebibytes(size)}`);
  const given = Object.entries({ ...settings, filter: settings.filter?.type }).filter(
    ([, value]) => value !== undefined,
  );
  const rows = {
    shapes: whole(counts.shapes),
    triangles: `${whole(counts.triangles)}, from ${whole(counts.distinctTriangles)} in ${whole(counts.meshes)} meshes`,
    curved: whole(counts.curved),
    materials: whole(counts.materials),
    emitters: whole(counts.emitters),
    lamps: whole(counts.lamps),
    bounds: bounds ? `${corner(bounds.min)} to ${corner(bounds.max)}` : 'none',
    camera: camera === 'framed' ? 'none, so the shapes are framed' : camera,
    settings: given.map(([name, value]) => `${name} ${value}`).join(', ') || 'none',
    memory: `${mebibytes(Object.values(bytes).reduce((sum, size) => sum + size))}: ${arenas.join(', ')}`,
  };
  return [
    ...Object.entries(rows).map(([name, text]) => `${name.padEnd(10)} ${text}`),
    ...section('Refused', refused),
    ...section('Refused without --approximate', approximations),
    ...section('Hints, which are not followed', hints),
  ].join('\n');
}
