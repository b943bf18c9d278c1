/** Reads the command line, which is `--option value` pairs. */

import { Refusal } from './failure.js';
import { checkOutput } from './files.js';

export const USAGE = `Renders the exported scene. The defaults are the export's settings.
  -o FILE.pfm           where to save (image.pfm)
  --spp N               samples for each pixel
  --seed N              picks the noise
  --max-bounces N       0 shows emitters only, 1 is direct light
  --order NAME          path (the megakernel) or wavefront
  --repeat N            after a warm-up, render N times and print the kernels' median time
  --trace X,Y,SAMPLE    print the log of one path, and render nothing`;

const LARGEST_WORD = 2 ** 32 - 1;

function wholeNumber(name, text, least, most) {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Refusal(`${name} must be a whole number from ${least} to ${most}, not "${text}"`);
}

function orderOf(text) {
  if (text === 'path' || text === 'wavefront') return text;
  throw new Refusal(`--order must be path or wavefront, not "${text}"`);
}

function traceOf(text, { uniforms, maxSpp }) {
  const parts = text.split(',');
  if (parts.length !== 3) throw new Refusal(`--trace must be X,Y,SAMPLE, such as 12,34,0, not "${text}"`);
  const last = (side) => uniforms.find(({ name }) => name === side).bits - 1;
  return {
    x: wholeNumber("the pixel's x", parts[0], 0, last('frame_width')),
    y: wholeNumber("the pixel's y", parts[1], 0, last('frame_height')),
    sample: wholeNumber('the sample', parts[2], 0, maxSpp - 1),
  };
}

/** `frame` holds the uniforms that the command line changes. */
export function readRequest(words, manifest) {
  const request = { output: 'image.pfm', spp: manifest.spp, order: 'path', repeat: 0, frame: {} };
  for (let at = 0; at < words.length; at += 2) {
    const [name, value] = words.slice(at);
    if (name === '-h' || name === '--help') return { help: true };
    if (value === undefined) throw new Refusal(`expected an option and its value, but found only ${name}; see --help`);
    if (name === '-o' || name === '--output') request.output = value;
    else if (name === '--spp') request.spp = wholeNumber(name, value, 1, manifest.maxSpp);
    else if (name === '--repeat') request.repeat = wholeNumber(name, value, 1, 1000000);
    else if (name === '--order') request.order = orderOf(value);
    else if (name === '--trace') request.trace = traceOf(value, manifest);
    else if (name === '--seed') request.frame.frame_seed = wholeNumber(name, value, 0, LARGEST_WORD);
    else if (name === '--max-bounces') request.frame.frame_maxBounces = wholeNumber(name, value, 0, LARGEST_WORD);
    else throw new Refusal(`unknown option ${name}; see --help`);
  }
  if (request.trace) return request;
  if (!request.output.endsWith('.pfm')) throw new Refusal(`${request.output}: end the name with .pfm`);
  checkOutput(request.output);
  return request;
}
