import { expect, test } from 'vitest';
import { allChecks, titleOf } from '../../dist/src/verify/catalog.js';
import { faultySource, kernelSource } from '../../scripts/faults/fault.ts';
import { FAULTS } from '../../scripts/faults/table.ts';

test.each(FAULTS)('a fault replaces one place, and names checks that exist: $name', (fault) => {
  expect(kernelSource(fault.file).split(fault.right)).toHaveLength(2);
  expect(faultySource(fault)).not.toBe(kernelSource(fault.file));
  expect(allChecks().map(titleOf)).toContainEqual(expect.stringMatching(new RegExp(fault.tryFirst, 'i')));
});

test('a replacement that matches nowhere, or in several places, is refused', () => {
  expect(() => faultySource({ ...FAULTS[0], right: 'no such text' })).toThrow('holds it 0 times');
  expect(() => faultySource({ ...FAULTS[0], right: 'return' })).toThrow(/holds it \d\d+ times/);
});
