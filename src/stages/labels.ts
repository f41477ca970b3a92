import { ANY_KIND, FieldSpec, mergeSpecs, type FieldSpecs } from '../kubernetes/field-spec.ts';
import type { FieldTables } from '../kubernetes/field-tables.ts';
import { textMap } from '../kustomization/decode.ts';
import type { LabelSettings } from '../kustomization/kustomization.ts';
import { fieldSpecs, type Located, type Pairs } from '../kustomization/settings.ts';
import { warnOfOverwrittenPatch } from './common/overwrite-warning.ts';
import { setPairs } from './common/pairs.ts';
import { pluginSettings } from './common/plugin-settings.ts';
import { stepOf, type Plugin, type Stage } from './stage.ts';

interface LabelPluginSettings extends Located {
  readonly labels: Pairs;
  readonly fieldSpecs: FieldSpecs;
}

const OWN_LABELS: FieldSpecs = [new FieldSpec(ANY_KIND, 'metadata/labels', true)];

export const labelsPlugin: Plugin = {
  role: 'transformer',
  kind: 'LabelTransformer',
  configure(configuration) {
    const settings = pluginSettings<LabelPluginSettings>(configuration, { labels: textMap, fieldSpecs });
    return setPairs(settings.labels, settings.fieldSpecs);
  },
};

export const labels: Stage = {
  name: 'labels',
  plan(context) {
    const { kustomization, tables } = context;
    if (kustomization.labels.length === 0 && kustomization.commonLabels.size === 0) return [];
    return [
      ...kustomization.labels.map((entry) =>
        setPairs(entry.pairs, specsOf(entry, tables), warnOfOverwrittenPatch(context, 'labels')),
      ),
      setPairs(
        kustomization.commonLabels,
        tables.commonLabels,
        warnOfOverwrittenPatch(context, 'commonLabels'),
      ),
    ].map((run) => stepOf(labelsPlugin, run));
  },
};

function specsOf(
  { fields, includeSelectors, includeTemplates }: LabelSettings,
  tables: FieldTables,
): FieldSpecs {
  const templates = includeTemplates ? tables.templateLabels : [];
  const scope = includeSelectors ? [tables.commonLabels] : [templates, OWN_LABELS];
  return [tables.labels, ...scope].reduce(mergeSpecs, fields);
}
