import type * as FastJsonPatch from 'fast-json-patch';
import { member } from '../kubernetes/merge-schema.ts';
import { isValueMap, type Value, type ValueMap } from '../tree/value.ts';

/** An operation of RFC 6902. */
export type PatchOperation =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: Value }
  | { readonly op: 'remove'; readonly path: string };

/** The operations' values are taken from `shown`, which is `after` with any secrets masked. */
export function jsonPatchBetween(before: ValueMap, after: Value, shown: Value): PatchOperation[] {
  const { compare, unescapePathComponent } = require('fast-json-patch') as typeof FastJsonPatch;
  return compare([comparable(before)], [comparable(after)]).map(({ op, path: inWrapper }) => {
    const path = inWrapper.slice('/0'.length);
    if (op === 'remove') return { op, path };
    const value = path.split('/').slice(1).map(unescapePathComponent).reduce(childOf, shown);
    return { op: op === 'add' ? op : 'replace', path, value };
  });
}

function childOf(parent: Value, key: string): Value {
  return (Array.isArray(parent) ? parent[Number(key)] : member(parent, key)) ?? null;
}

/** The package cannot copy a `bigint`. Marking every string keeps the stand-in from equalling one. */
function comparable(value: Value): Value {
  if (Array.isArray(value)) return value.map(comparable);
  if (isValueMap(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, comparable(item)]));
  return typeof value === 'bigint' || typeof value === 'string' ? `${typeof value} ${value}` : value;
}
