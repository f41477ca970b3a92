import { specsByType, type FieldSpecs } from '../../kubernetes/field-spec.ts';
import { updateMaps } from '../../kubernetes/update-fields.ts';
import type { Pairs } from '../../kustomization/settings.ts';
import { copyEntries, withEntries } from '../../tree/copy.ts';
import { scalar } from '../../tree/node.ts';
import type { Transform } from '../stage.ts';
import type { OverwriteListener } from './overwrite-warning.ts';

/** Sets labels or annotations. Wherever a pair is new to a resource, those places share one value. */
export function setPairs(pairs: Pairs, specs: FieldSpecs, onOverwrite?: OverwriteListener): Transform {
  return (resources) => {
    const [origin] = pairs.values();
    if (!origin) return;
    const specsOf = specsByType(specs);
    const values = Array.from(pairs, ([key, value]) => ({
      key,
      value: scalar(value.text, 'string', 'plain', value, Symbol(key)),
    }));
    resources.updateAll((resource) =>
      updateMaps(resource, specsOf(resource.type), origin, (map, writer) => {
        const entries = copyEntries(map);
        for (const { key, value } of values) {
          const old = entries.get(key);
          if (old) onOverwrite?.(resource, key, old, value);
          entries.set(key, writer.write(old, value));
        }
        return withEntries(map, entries);
      }),
    );
  };
}
