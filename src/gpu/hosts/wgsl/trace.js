/** Replays one path on the device, and gives the log that `etalon trace --against` reads. */

import { runStage } from './batches.js';
import { Failure } from './failure.js';

/** Nine digits give back every f32 exactly. */
function floatText(word) {
  const [value] = new Float32Array(Uint32Array.of(word).buffer);
  if (Number.isNaN(value)) return 'nan';
  if (Object.is(value, -0)) return '-0';
  return String(Number(value.toPrecision(9))).replace('Infinity', 'inf');
}

const WORD_TEXT = {
  random: (word) => `0x${word.toString(16).padStart(8, '0')}`,
  float: floatText,
  decision: String,
};

async function replay(scene, { x, y, sample }) {
  const { manifest, device, uniforms } = scene;
  Object.assign(uniforms, { replay_x: x, replay_y: y, replay_sample: sample });
  runStage(scene, 'replayPath', 1);
  const [count] = await device.read(uniforms.replay_log, 1);
  if (count > uniforms.replay_capacity) {
    const limit = uniforms.replay_capacity;
    throw new Failure(`the path's log has ${count} entries, past the limit of ${limit}; use --max-bounces`);
  }
  return device.read(uniforms.replay_log + 1, count * manifest.entry.words);
}

export async function traceText(scene, path) {
  const { entry, log, origin } = scene.manifest;
  const words = await replay(scene, path);
  const lines = [log.format, `pixel ${path.x} ${path.y}`, `sample ${path.sample}`, `origin ${origin.join(' ')}`];
  for (let at = 0, bounce = 0; at < words.length; at += entry.words) {
    const field = log.fields[words[at + entry.field]];
    if (field === undefined) throw new Failure(`the log holds an unknown field, ${words[at + entry.field]}`);
    const value = words.subarray(at + entry.value, at + entry.value + field.words);
    lines.push([bounce, field.name, ...Array.from(value, WORD_TEXT[field.kind])].join(' '));
    if (field.id === log.lastField) bounce++;
  }
  return lines.join('\n');
}
