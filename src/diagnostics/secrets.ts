import { lineAround, type Location } from './source.ts';

// These rules read text, not the tree, because they must also work on a file that does not parse.
const MENTIONS_SECRET = /kind\W+(?:str )?Secret|secrets?Generator|stringData|\bop\\?["']?\s*:|^\w+=/im;
const VALUE_KEY = /(?<!meta)(?:data|literals?|value|annotations)\\?["']?\s*:/i;
const LEADING_KEY = /^[\s-]*["']?[\w./-]+["']?:(?=\s|$)/;
const DOCUMENT_START = /\n---(?=\s)/g;

/** Whether the document around a location may hold a Secret's value anywhere. */
export function mayHoldSecret({ source, offset }: Location): boolean {
  if (source.confidential) return true;
  if (source.host) return mayHoldSecret(source.host);
  const starts = Array.from(source.text.matchAll(DOCUMENT_START), (match) => match.index);
  const document = source.text.slice(
    starts.findLast((start) => start <= offset),
    starts.find((start) => start > offset),
  );
  return MENTIONS_SECRET.test(document);
}

/** The line at a location, without whatever may be a Secret's value. */
export function safeExcerpt(location: Location, trustLayout: boolean): string {
  const { source, offset } = location;
  const { text: line, start } = lineAround(source.text, offset);
  if (!mayHoldSecret(location)) return line;
  const isValue = source.confidential === true || !trustLayout || isUnderValueKey(source.text, start);
  const shown = isValue ? leadOf(line, source.confidential === true) : beforeValue(line);
  return line.slice(shown.length).trim() === '' ? line : `${shown}${shown.endsWith(':') ? ' ' : ''}***`;
}

function leadOf(line: string, hidesKey: boolean): string {
  return (hidesKey ? undefined : LEADING_KEY.exec(line)?.[0]) ?? /^\s*(?:- )*/.exec(line)?.[0] ?? '';
}

function beforeValue(line: string): string {
  const value = new RegExp(`${VALUE_KEY.source}|=`, 'i').exec(line);
  return value ? line.slice(0, value.index + value[0].length) : line;
}

function isUnderValueKey(text: string, lineStart: number): boolean {
  let line = lineAround(text, lineStart);
  let depth = Infinity;
  for (;;) {
    const lineDepth = line.text.search(/[^\s-]/);
    if (lineDepth >= 0 && lineDepth < depth && line.text[lineDepth] !== '#') {
      if (line.start !== lineStart && VALUE_KEY.test(line.text)) return true;
      // A line at the margin that starts no key or collection continues a quoted string.
      if (lineDepth === 0 && !LEADING_KEY.test(line.text) && !/^[[{]/.test(line.text)) return true;
      depth = lineDepth;
    }
    if (line.start === 0 || depth === 0) return false;
    line = lineAround(text, line.start - 1);
  }
}
