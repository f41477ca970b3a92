import type { Node } from './node.ts';

/** Whether two trees read alike, but for quotes and the order of keys. It works on those that have no valid value too. */
export function isSameText(a: Node, b: Node | undefined): boolean {
  if (a === b) return true;
  if (a.kind === 'scalar') return b?.kind === 'scalar' && a.text === b.text;
  if (a.kind === 'list') {
    return (
      b?.kind === 'list' &&
      a.items.length === b.items.length &&
      a.items.every((item, index) => isSameText(item, b.items[index]))
    );
  }
  return (
    b?.kind === 'map' &&
    a.entries.size === b.entries.size &&
    [...a.entries].every(([key, value]) => isSameText(value, b.entries.get(key)))
  );
}
