import { lineAround, type Location } from './source.ts';

// These rules read text, not the tree, because they must also work on a file that does not parse.
const MENTIONS_SECRET = /kind["']?\s*:\s*["']?Secret|secretGenerator|\/(?:stringData|data)\b/i;
const VALUE_KEY = /\b(?:data|stringData|literals|value|sourceValue|annotations)["']?\s*:/i;
const LEADING_KEY = /^[\s-]*["']?[\w./-]+["']?:(?=\s|$)/;

/** Whether the document around a location may hold a Secret's value anywhere. */
export function mayHoldSecret({ source, offset }: Location): boolean {
  if (source.confidential) return true;
  if (source.host) return mayHoldSecret(source.host);
  const start = Math.max(0, source.text.lastIndexOf('\n---', offset));
  const end = source.text.indexOf('\n---', offset);
  return MENTIONS_SECRET.test(source.text.slice(start, end < 0 ? undefined : end));
}

/** The line at a location, without whatever may be a Secret's value. */
export function safeExcerpt(location: Location, trustLayout: boolean): string {
  const { source, offset } = location;
  const line = lineAround(source.text, offset).text;
  if (!mayHoldSecret(location)) return line;
  if (trustLayout && !source.confidential && !isUnderValueKey(source.text, offset)) return line;
  const key = source.confidential ? undefined : LEADING_KEY.exec(line)?.[0];
  if (key === line.trimEnd()) return line;
  return key === undefined ? `${/^[\s-]*/.exec(line)?.[0] ?? ''}***` : `${key} ***`;
}

function isUnderValueKey(text: string, offset: number): boolean {
  let line = lineAround(text, offset);
  let depth = Infinity;
  for (;;) {
    const lineDepth = line.text.search(/[^\s-]/);
    if (lineDepth >= 0 && lineDepth < depth && line.text[lineDepth] !== '#') {
      // A line at the margin that is no key continues a quoted string or a flow collection.
      if (VALUE_KEY.test(line.text) || (lineDepth === 0 && !LEADING_KEY.test(line.text))) return true;
      depth = lineDepth;
    }
    if (line.start === 0 || depth === 0) return false;
    line = lineAround(text, line.start - 1);
  }
}
