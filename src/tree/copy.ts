import { listNode, mapNode, type ListNode, type MapNode, type Node } from './node.ts';

// Each function returns the node it was given if nothing changes, so that subtrees stay shared.

export function withEntries(map: MapNode, entries: ReadonlyMap<string, Node>): MapNode {
  return mapNode(entries, map, map.flow, map.repeats);
}

export function withItems(list: ListNode, items: readonly Node[]): ListNode {
  const isSame = items.length === list.items.length && items.every((item, i) => item === list.items[i]);
  return isSame ? list : listNode(items, list, list.flow);
}

export function copyEntries(map: MapNode): Map<string, Node> {
  // Several times faster than `new Map(entries)`, which makes an array for each entry.
  const copy = new Map<string, Node>();
  map.entries.forEach((value, key) => copy.set(key, value));
  return copy;
}

/** Sets a key, or removes it if `value` is undefined. */
export function withEntry(map: MapNode, key: string, value: Node | undefined): MapNode {
  if (map.entries.get(key) === value) return map;
  const entries = copyEntries(map);
  if (value) entries.set(key, value);
  else entries.delete(key);
  return withEntries(map, entries);
}

/** Changes each value, removing those for which `change` gives undefined. */
export function mapEntries(map: MapNode, change: (value: Node, key: string) => Node | undefined): MapNode {
  let entries: Map<string, Node> | undefined;
  map.entries.forEach((value, key) => {
    const changed = change(value, key);
    if (changed === value) return;
    entries ??= copyEntries(map);
    if (changed) entries.set(key, changed);
    else entries.delete(key);
  });
  return entries ? withEntries(map, entries) : map;
}

export function mapItems(list: ListNode, change: (item: Node, index: number) => Node): ListNode {
  let items: Node[] | undefined;
  list.items.forEach((item, index) => {
    const changed = change(item, index);
    if (changed !== item) (items ??= [...list.items])[index] = changed;
  });
  return items ? listNode(items, list, list.flow) : list;
}

export function mapChildren(node: Node, change: (child: Node) => Node): Node {
  if (node.kind === 'scalar') return node;
  return node.kind === 'map' ? mapEntries(node, change) : mapItems(node, change);
}
