import { quote } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { ApiObject } from '../api-schema.ts';
import type { Field } from './field.ts';

/** A map with its type, and the chain of those that it lies in. */
export interface Holder {
  readonly field: Field;
  readonly type: ApiObject;
  readonly outer: Holder | undefined;
}

/** Deep enough to get from a workload's spec to its containers. */
const DEEPEST_SEARCH = 3;

export function refuseUnknownField(key: string, holder: Holder): void {
  const { field, type, outer } = holder;
  const owner = type.name.slice(type.name.lastIndexOf('.') + 1);
  field.at(key).refuse('unknown-field', `${owner} has no field ${quote(key)}`, {
    isInKey: true,
    hint:
      didYouMean(key, type.fields.keys()) ??
      placeInside(key, type, 1) ??
      placeOutside(key, outer) ??
      placeInside(key, type, DEEPEST_SEARCH),
  });
}

function placeOutside(key: string, holder: Holder | undefined): string | undefined {
  if (!holder) return undefined;
  if (!holder.type.fields.has(key) || holder.field.at(key).isSet) return placeOutside(key, holder.outer);
  const keys = holder.field.address.filter((step) => typeof step === 'string');
  return `is it indented too far? It belongs ${keys.length > 0 ? `in ${keys.join('.')}` : 'at the top'}`;
}

function placeInside(key: string, type: ApiObject, depth: number): string | undefined {
  let level = [{ keys: new Array<string>(), type }];
  for (let step = 0; step < depth; step++) {
    level = level.flatMap(({ keys, type: outer }) =>
      objectsIn(outer).map(([name, inner]) => ({ keys: [...keys, name], type: inner })),
    );
    const places = level.filter((each) => each.type.fields.has(key)).map(({ keys }) => keys.join('.'));
    if (places.length > 0)
      return `is it indented too little? It belongs in ${places.slice(0, 3).join(' or ')}`;
  }
  return undefined;
}

/** Leaves out the fields that a manifest does not set. */
function objectsIn({ fields }: ApiObject): [key: string, type: ApiObject][] {
  return [...fields].flatMap(([key, { type }]) => {
    const inner = type.kind === 'list' ? type.items : type;
    const isWritten = key !== 'status' && key !== 'ephemeralContainers' && key !== 'managedFields';
    return inner.kind === 'object' && isWritten ? [[key, inner]] : [];
  });
}
