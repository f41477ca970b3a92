import type { Rule } from '../field.ts';

/** By apiVersion and kind. Each gets the object in its stored form, so with its defaults. */
export const WORKLOAD_RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>();
