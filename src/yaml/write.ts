import type { ListNode, MapNode, Node } from '../tree/node.ts';
import { formatNumber } from '../tree/numbers.ts';
import {
  readingInside,
  refuseRepeatedKeys,
  scalarValue,
  type Primitive,
  type Reading,
} from '../tree/value.ts';
import { sortedKeys } from './key-order.ts';
import { writeOnOneLine, writeString } from './write-string.ts';

const MAX_SIMPLE_KEY_BYTES = 128;
const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;

/** One document, byte for byte as Kustomize prints it. */
export function writeDocument(root: MapNode, reading: Reading = 'block'): string {
  return writeItem(root, '', reading);
}

/** A node that starts where `margin` ends, such as behind a dash. */
function writeItem(node: Node, margin: string, reading: Reading): string {
  if (node.kind === 'scalar') return writePrimitive(scalarValue(node, reading), margin.length, margin);
  return node.kind === 'map' ? writeMap(node, margin, reading) : writeList(node, margin, reading);
}

function writeMap(map: MapNode, margin: string, outer: Reading): string {
  if (map.entries.size === 0) return '{}\n';
  refuseRepeatedKeys(map);
  const reading = readingInside(map, outer);
  const inner = `${margin}  `;
  let text = '';
  for (const key of sortedKeys(map.entries)) {
    const value = map.entries.get(key);
    if (value) text += (text === '' ? '' : margin) + writeEntry(key, value, margin, inner, reading);
  }
  return text;
}

function writeEntry(key: string, value: Node, margin: string, inner: string, reading: Reading): string {
  if (!isSimpleKey(key)) {
    return `? ${writeString(key, inner.length, inner)}${margin}: ${writeItem(value, inner, reading)}`;
  }
  const name = writeOnOneLine(key);
  switch (value.kind) {
    case 'scalar':
      return `${name}: ${writePrimitive(scalarValue(value, reading), inner.length + name.length, inner)}`;
    case 'map':
      return value.entries.size === 0
        ? `${name}: {}\n`
        : `${name}:\n${inner}${writeMap(value, inner, reading)}`;
    case 'list':
      return value.items.length === 0
        ? `${name}: []\n`
        : `${name}:\n${margin}${writeList(value, margin, reading)}`;
  }
}

function isSimpleKey(key: string): boolean {
  const isShort = key.length * 3 <= MAX_SIMPLE_KEY_BYTES || Buffer.byteLength(key) <= MAX_SIMPLE_KEY_BYTES;
  return isShort && !LINE_BREAK.test(key);
}

function writeList(list: ListNode, margin: string, outer: Reading): string {
  if (list.items.length === 0) return '[]\n';
  const reading = readingInside(list, outer);
  const inner = `${margin}  `;
  let text = '';
  for (const item of list.items) text += `${text === '' ? '' : margin}- ${writeItem(item, inner, reading)}`;
  return text;
}

function writePrimitive(value: Primitive, column: number, margin: string): string {
  if (typeof value === 'string') return writeString(foldNextLineCharacters(value), column, margin);
  return `${typeof value === 'number' ? formatNumber(value) : String(value)}\n`;
}

/** Kustomize reads its JSON back as YAML, in which U+0085 is a line break inside quotes. */
function foldNextLineCharacters(text: string): string {
  if (!text.includes('\x85')) return text;
  return text.replace(/ *\x85[ \x85]*/g, (run) => '\n'.repeat(run.replaceAll(' ', '').length - 1) || ' ');
}
