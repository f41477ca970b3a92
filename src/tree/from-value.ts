import { listNode, mapNode, scalar, type Node, type Origin } from './node.ts';
import { plainType } from './plain-type.ts';
import { isValueMap, type Value } from './value.ts';

/** For data that comes from no file. */
export const NOWHERE: Origin = { source: { path: '', text: '' }, offset: 0, keyOffset: 0 };

export function fromValue(value: Value, origin: Origin): Node {
  if (Array.isArray(value))
    return listNode(
      value.map((item) => fromValue(item, origin)),
      origin,
    );
  if (isValueMap(value)) {
    return mapNode(
      new Map(Object.entries(value).map(([key, item]) => [key, fromValue(item, origin)])),
      origin,
    );
  }
  if (typeof value === 'string') return scalar(value, 'string', 'double', origin);
  return scalar(String(value), plainType(String(value)), 'plain', origin);
}
