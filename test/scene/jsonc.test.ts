import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import { parseJsonc } from '../../src/scene/jsonc.ts';

const runs = { seed: 1, numRuns: 300 };
const parse = (text: string) => parseJsonc(text, 'a.json');

test('plain JSON reads as JSON.parse reads it', () => {
  fc.assert(
    fc.property(
      fc.json({ maxDepth: 6 }),
      (text) => JSON.stringify(parse(text).value) === JSON.stringify(JSON.parse(text)),
    ),
    runs,
  );
});

test('damaged JSON is read, or refused with a line and column', () => {
  const damage = fc.constantFrom('', '"', '{', '}', '[', ']', ',', ':', '/*', '\\', '\n', '-');
  fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), fc.nat(), damage, (text, at, insert) => {
      const cut = at % text.length;
      try {
        parse(text.slice(0, cut) + insert + text.slice(cut + 1));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect((error as InputError).message).toMatch(/^a\.json:\d+:\d+: /);
      }
    }),
    runs,
  );
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted, past comments and trailing commas', (end) => {
  const { value, site } = parse(['// one', '{ /* two', '*/ "a": [1,', '   2,],', '}'].join(end));
  expect(value).toEqual({ a: [1, 2] });
  expect(site.locate(['a', 1])).toEqual({ file: 'a.json', line: 4, column: 4 });
  expect(site.locate(['a', 7, 'absent'])).toEqual({ file: 'a.json', line: 3, column: 4 });
});

test.each([
  ['{"a": 1,\n "a": 2}', 'a.json:2:2: the key "a" is already on line 1'],
  ['{"a": 1 "b": 2}', 'a.json:1:9: expected a comma'],
  ['{"a": [1, 2', 'a.json:1:12: expected a closing ], but found the end of the file'],
  ['{"a": NaN}', 'a.json:1:7: expected a JSON value'],
  ['{"a": "C:\\meshes"}', 'write paths with /'],
  ['{} {}', 'a.json:1:4: expected the end of the file'],
  ['', 'a.json:1:1: expected a scene'],
  ['solid cube', 'a.json:1:1: expected a scene'],
])('%j is refused', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('100,000 open brackets are refused without a stack overflow', () => {
  expect(() => parse('['.repeat(100_000))).toThrow('a.json:1:33: expected at most 32 levels');
});
