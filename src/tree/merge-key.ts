import { copyEntries, withEntries } from './copy.ts';
import type { MapNode, Node } from './node.ts';

export const MERGE_KEY = '<<';

/** The maps that a `<<` among these entries names, if there is one. In quotes or from code, it is a key like any other. */
export function mergeSources(entries: ReadonlyMap<string, Node>): MapNode[] | undefined {
  const value = entries.get(MERGE_KEY);
  if (!value || value.kind === 'scalar' || !value.source.text.startsWith(MERGE_KEY, value.keyOffset))
    return undefined;
  return value.kind === 'map' ? [value] : value.items.filter((item) => item.kind === 'map');
}

/** A map as it reads once it has been written as YAML: a `<<` that loading left in it is obeyed. */
export function withMergeKeyObeyed(map: MapNode): MapNode {
  const sources = mergeSources(map.entries);
  if (!sources) return map;
  const entries = copyEntries(map);
  entries.delete(MERGE_KEY);
  for (const source of sources) {
    for (const [key, value] of withMergeKeyObeyed(source).entries)
      if (!entries.has(key)) entries.set(key, value);
  }
  return withEntries(map, entries);
}
