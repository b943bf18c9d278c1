/** Turns what zod finds into one message for the author of the scene. */

import type * as z from 'zod';
import type { InputError } from '../io/input-error.ts';
import { describeChoices, fault, type JsonPath, type Site, unexpected, within } from './site.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Readonly<Record<string, string>> = {
  number: 'a finite number',
  int: 'a whole number',
  boolean: 'true or false',
  string: 'a string',
  object: 'an object',
  array: 'an array',
};

export function parseOrExplain<T extends z.ZodType>(schema: T, value: unknown, site: Site): z.output<T> {
  const result = schema.safeParse(value, { error: expectation, reportInput: true });
  if (result.success) return result.data;
  throw explain(result.error.issues, site);
}

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return KINDS[issue.expected] ?? issue.expected;
    case 'invalid_value':
      return describeChoices(issue.values);
    case 'invalid_union':
      return describeChoices((issue.options ?? []) as unknown[]);
    case 'unrecognized_keys':
      return describeChoices(Object.keys((issue.inst as z.ZodObject).shape));
    case 'too_small':
      return `${measure(issue.origin)} ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      return `${measure(issue.origin)} ${issue.inclusive ? 'of at most' : 'below'} ${issue.maximum}`;
    default:
      return undefined;
  }
}

function measure(origin: string): string {
  return origin === 'array' || origin === 'string' ? 'a length' : 'a number';
}

function explain(issues: readonly Issue[], outer: Site): InputError {
  // A misspelt key is also a missing one, and the spelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const site = within(outer, ...(issue.path as JsonPath));
  if (issue.code === 'unrecognized_keys') {
    return fault(within(site, issue.keys[0]), `unknown key; expected ${issue.message}`);
  }
  if (issue.code !== 'invalid_union') return unexpected(site, issue.message, issue.input);
  if (issue.discriminator !== undefined) {
    return unexpected(site, issue.message, (issue.input as Record<string, unknown>)[issue.discriminator]);
  }
  const meant = intendedOption(issue.errors);
  return meant === undefined ? unexpected(site, issue.message, issue.input) : explain(meant, site);
}

/** The issues of the one option of a union that the value has the type and most keys of. */
function intendedOption(options: readonly Issue[][]): Issue[] | undefined {
  const distances = options.map(distanceFromOption);
  const least = Math.min(...distances);
  const nearest = options.filter((_, i) => distances[i] === least);
  return nearest.length === 1 && Number.isFinite(least) ? nearest[0] : undefined;
}

function distanceFromOption(issues: readonly Issue[]): number {
  for (const issue of issues) {
    if (issue.path.length > 0) continue;
    if (issue.code === 'invalid_type') return Number.POSITIVE_INFINITY;
    if (issue.code === 'invalid_value') return Number.POSITIVE_INFINITY;
    if (issue.code === 'invalid_union') return Math.min(...issue.errors.map(distanceFromOption));
    if (issue.code === 'unrecognized_keys') return issue.keys.length;
  }
  return 0;
}
