import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextScanner } from '../../src/scene/import/text-scanner.ts';

const scan = (text) => new TextScanner(Buffer.from(text), 'a');

test.each([
  ...['+.5', '5.', '-0', '1e-3', '1E+003', '007', '0.1', '9007199254740993', '9007199254740991e22', '1e23'],
  ...['4.9e-324', '1.7976931348623157e308', '0e999999', `0.${'0'.repeat(400)}1e401`, `1${'0'.repeat(400)}e-400`],
])('number %# reads as the language reads it', (word) => {
  expect(scan(word).number()).toBe(Number(word));
});

test('every decimal is rounded correctly', () => {
  const digits = fc.stringMatching(/^[0-9]{1,11}$/);
  const decimals = fc
    .tuple(fc.constantFrom('', '-', '+'), digits, digits, fc.integer({ min: -30, max: 30 }))
    .map(([sign, whole, fraction, exponent]) => `${sign}${whole}.${fraction}e${exponent}`);
  const printed = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
  const agrees = (word) => Object.is(scan(word).number(), Number(word));
  fc.assert(fc.property(fc.oneof(decimals, printed), agrees), { seed: 1, numRuns: 5000 });
});

test.each(['nan', '-inf', '1,5', '1.2.3', '.', '-', '1e', 'e5', '0x10', '1.5f', '--1', '1.#IND'])(
  '%s is not a number',
  (word) => {
    expect(() => scan(`  ${word}`).number()).toThrow(/^a:1:3: expected a finite number/);
  },
);

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted, in any order of asking', (end) => {
  const text = scan(`a${end}${end}  b`);
  expect(text.place(3 + 2 * end.length)).toEqual({ file: 'a', line: 3, column: 3 });
  expect(text.place(0)).toEqual({ file: 'a', line: 1, column: 1 });
});

test.each([
  [' old  oak \t', 'old  oak'],
  ['Material #25', 'Material #25'],
  ['Material_#25 # a comment', 'Material_#25'],
  ['maps\\a.mtl', 'maps\\a.mtl'],
  ['a.mtl\\\n  b.mtl', 'a.mtl b.mtl'],
])('the name in %j is %j', (line, name) => {
  expect(scan(line).name()).toBe(name);
});
