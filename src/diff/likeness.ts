import type { Value, ValueMap } from '../tree/value.ts';

const NOT_CONTENT: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata']);

/** Whether one object could be a variant of the other: of the smaller one's fields, the other has at least half. */
export function areAlike(a: ValueMap, b: ValueMap): boolean {
  const [ofA, ofB] = [contentPaths(a), contentPaths(b)];
  return 2 * [...ofA].filter((path) => ofB.has(path)).length >= Math.min(ofA.size, ofB.size);
}

function contentPaths(object: ValueMap): Set<string> {
  const paths = new Set<string>();
  const visit = (value: Value, path: string): void => {
    if (typeof value !== 'object' || value === null) paths.add(path);
    else for (const [key, item] of Object.entries(value)) visit(item, `${path}\n${key}`);
  };
  for (const [key, value] of Object.entries(object)) if (!NOT_CONTENT.has(key)) visit(value, key);
  return paths;
}
