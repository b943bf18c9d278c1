/**
 * Measures how often `compare` is right, and prints the tables of docs/verdicts.md. After `npm run build`:
 *
 *     npx tsx scripts/measure-verdicts.ts FOLDER [false-alarms] [power] [faults]
 *
 * FOLDER keeps the renders between runs; empty it when a renderer changes. Mitsuba comes from scripts/install-peers.sh.
 */

import { measureFalseAlarms } from './verdicts/false-alarms.ts';
import { measureFaults } from './verdicts/faults.ts';
import { measurePower } from './verdicts/power.ts';

const PARTS: Readonly<Record<string, (folder: string) => Promise<void>>> = {
  'false-alarms': measureFalseAlarms,
  power: measurePower,
  faults: measureFaults,
};

const [folder, ...names] = process.argv.slice(2);
if (folder === undefined || names.some((name) => !(name in PARTS))) {
  console.error(`usage: measure-verdicts.ts FOLDER [${Object.keys(PARTS).join('] [')}]`);
  process.exit(2);
}
for (const name of names.length > 0 ? names : Object.keys(PARTS)) await PARTS[name](folder);
