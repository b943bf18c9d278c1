/** The options that say which image of a scene is wanted. */

import type { Command } from 'commander';
import { parseCrop, parseFilter, parseInteger, parseSize } from './arguments.ts';

export function addImageOptions(command: Command): Command {
  return command
    .option('--spp <n>', 'samples for each pixel', parseInteger)
    .option('--size <WxH>', 'of the whole image, in pixels', parseSize)
    .option('--max-bounces <n>', '0 shows emitters only, 1 is direct light', parseInteger)
    .option('--seed <n>', 'picks the noise', parseInteger)
    .option('--sampler <name>', 'pcg4d, lcg-pcg or pcg32')
    .option(
      '--filter <name>',
      'box, tent or gaussian; tent:2 sets a radius, and gaussian:2:0.5 a deviation too',
      parseFilter,
    )
    .option('--estimator <name>', 'mis, or material or light to sample only that; all converge to one image')
    .option('--crop <X,Y,W,H>', 'render only this rectangle; 0,0 is the top left', parseCrop)
    .option('--approximate', 'accept stand-ins for unsupported features, and list them');
}
