/** Reads the values of options. The library checks their ranges. */

import { InvalidArgumentError } from 'commander';

export function parseInteger(text: string): number {
  return integers(text, 1, 'a whole number')[0];
}

export function parseSize(text: string): { width: number; height: number } {
  const [width, height] = integers(text, 2, 'a width and a height, such as 1280x720', /x/i);
  return { width, height };
}

export function parsePixel(text: string): { x: number; y: number } {
  const [x, y] = integers(text, 2, 'a column and a row, such as 12,34');
  return { x, y };
}

export function parseCrop(text: string): { x: number; y: number; width: number; height: number } {
  const [x, y, width, height] = integers(text, 4, 'left, top, width and height, such as 0,0,64,32');
  return { x, y, width, height };
}

function integers(text: string, count: number, expected: string, separator: RegExp = /,/): number[] {
  const values = text.split(separator).map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if (values.length !== count || !values.every(Number.isInteger))
    throw new InvalidArgumentError(`Expected ${expected}.`);
  return values;
}
