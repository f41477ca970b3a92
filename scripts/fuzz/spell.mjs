// A tree maps each path to text or bytes, or to a list of documents. In a document, a string is YAML as
// typed, so the generator decides on quotes and styles. Undefined values are left out.

export const FLOW = '(flow)';
export const INLINE = '(inline)';

export const flow = (value) => ({ [FLOW]: value });
/** A document inside a string, as in an inline patch. */
export const inline = (value) => ({ [INLINE]: value });

export const anchored = (name, value) => ({ [`&${name}`]: value });

export const spellTree = (tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [path, spellFile(content)]));

function spellFile(content) {
  return Array.isArray(content) ? content.map((document) => `${block(document)}\n`).join('---\n') : content;
}

const anchorOf = (value) => Object.keys(value).find((key) => key.startsWith('&'));

const indent = (text) => text.replace(/\n(?=.)/g, '\n  ');
const entries = (map) => Object.entries(map).filter(([, value]) => value !== undefined);
const items = (list) => list.filter((item) => item !== undefined);

function isBlockCollection(value) {
  if (typeof value !== 'object' || FLOW in value || INLINE in value || anchorOf(value)) return false;
  return (Array.isArray(value) ? items(value) : entries(value)).length > 0;
}

function block(value) {
  if (typeof value !== 'object') return String(value);
  if (INLINE in value) return `|\n${block(value[INLINE])}`;
  const anchor = anchorOf(value);
  if (anchor) return `${anchor}${isBlockCollection(value[anchor]) ? '\n' : ' '}${block(value[anchor])}`;
  if (!isBlockCollection(value)) return inFlow(value);
  if (Array.isArray(value))
    return items(value)
      .map((item) => `- ${indent(block(item))}`)
      .join('\n');
  return entries(value)
    .map(([key, item]) => indent(`${key}:${isBlockCollection(item) ? '\n' : ' '}${block(item)}`))
    .join('\n');
}

function inFlow(value) {
  if (typeof value !== 'object')
    return /^[^"'].*[\n,[\]{}?]/s.test(value) ? JSON.stringify(value) : String(value);
  if (FLOW in value) return inFlow(value[FLOW]);
  if (INLINE in value) return JSON.stringify(block(value[INLINE]));
  const anchor = anchorOf(value);
  if (anchor) return `${anchor} ${inFlow(value[anchor])}`;
  if (Array.isArray(value))
    return `[${items(value)
      .map((item) => inFlow(item) || '~')
      .join(', ')}]`;
  return `{${entries(value)
    .map(([key, item]) => `${key}: ${inFlow(item)}`)
    .join(', ')}}`;
}
