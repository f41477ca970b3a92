import type { Value, ValueMap } from '../../tree/value.ts';

/** The value if it is a map. A manifest may hold anything where a map belongs. */
export function asMap(value: Value | undefined): ValueMap | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
}

/** The maps in the value, if it is a list. */
export function mapsIn(value: Value | undefined): ValueMap[] {
  return Array.isArray(value) ? value.map(asMap).filter((item) => item !== undefined) : [];
}

/** Unlike assignment, this makes `__proto__` an ordinary key. */
export function setKey(map: ValueMap, key: string, value: Value): void {
  if (key !== '__proto__') map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues(map: ValueMap, change: (value: Value) => Value): ValueMap {
  const changed: ValueMap = {};
  for (const key of Object.keys(map)) setKey(changed, key, change(map[key] ?? null));
  return changed;
}
