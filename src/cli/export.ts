import type { Command } from 'commander';
import type { ExportOptions } from '../gpu/export.ts';
import { addImageOptions } from './image-options.ts';

interface Flags extends ExportOptions {
  readonly size?: { width: number; height: number };
  readonly json?: boolean;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('write a GPU program that renders a scene')
    .argument('<scene>', 'a scene (.json), or a mesh (.obj, .ply) to frame and light')
    .requiredOption('--to <target>', 'cuda, opencl, glsl or wgsl')
    .requiredOption('-o, --output <folder>', 'where to write; it is created if need be');
  addImageOptions(command)
    .option('--window', 'for cuda: add a program that shows the image as it converges')
    .option('--json', 'print the result as one JSON object')
    .action(runExport);
}

async function runExport(scene: string, { size, json, ...options }: Flags): Promise<void> {
  const { exportScene } = await import('../gpu/export.ts');
  const exported = await exportScene(scene, { ...options, ...size });
  for (const sentence of exported.approximations) console.error(`approximated: ${sentence}`);
  const summary = `${options.output}: ${exported.files.length} files, packed about (${exported.origin.join(', ')})`;
  console.log(json ? JSON.stringify(exported) : summary);
}
