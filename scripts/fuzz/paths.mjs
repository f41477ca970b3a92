import { FLOW } from './spell.mjs';

const unwrap = (value) => (typeof value === 'object' && FLOW in value ? value[FLOW] : value);

/** Each value in a document, with the steps that lead to it. A step into a list holds the item. */
export function placesIn(document, steps = []) {
  const value = unwrap(document);
  if (typeof value !== 'object') return [];
  return Object.entries(value)
    .filter(([key, child]) => child !== undefined && key.length < 20 && !key.includes('"'))
    .flatMap(([key, child]) => {
      const path = [...steps, { key, item: Array.isArray(value) ? unwrap(child) : undefined }];
      return [{ steps: path, isScalar: typeof child !== 'object' }, ...placesIn(child, path)];
    });
}

export const asPointer = (steps) => steps.map(({ key }) => `/${key.replace('/', '~1')}`).join('');

export const asFieldSpec = (steps) =>
  steps.flatMap(({ key, item }) => (item === undefined ? [key.replace('/', '\\/')] : [])).join('/');

export function asDottedPath(random, steps, { wildcards }) {
  const spell = ({ key, item }) => {
    if (item === undefined)
      return key.includes('.') ? random.pick([`[${key}]`, key.replace('.', '\\.')]) : key;
    if (wildcards && random.chance(0.3)) return '*';
    return /^\w+$/.test(item.name ?? '') && random.chance(0.6) ? `[name=${item.name}]` : key;
  };
  return steps.map(spell).join('.');
}
