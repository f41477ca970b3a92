import type { FieldSpecs } from '../kubernetes/field-spec.ts';
import { textMap } from '../kustomization/decode.ts';
import { fieldSpecs, type Located, type Pairs } from '../kustomization/settings.ts';
import { warnOfOverwrittenPatch } from './common/overwrite-warning.ts';
import { setPairs } from './common/pairs.ts';
import { pluginSettings } from './common/plugin-settings.ts';
import { stepOf, type Plugin, type Stage } from './stage.ts';

interface AnnotationPluginSettings extends Located {
  readonly annotations: Pairs;
  readonly fieldSpecs: FieldSpecs;
}

export const annotationsPlugin: Plugin = {
  role: 'transformer',
  kind: 'AnnotationsTransformer',
  configure(configuration) {
    const settings = pluginSettings<AnnotationPluginSettings>(configuration, {
      annotations: textMap,
      fieldSpecs,
    });
    return setPairs(settings.annotations, settings.fieldSpecs);
  },
};

export const annotations: Stage = {
  name: 'annotations',
  plan(context) {
    const { commonAnnotations } = context.kustomization;
    if (commonAnnotations.size === 0) return [];
    const onOverwrite = warnOfOverwrittenPatch(context, 'commonAnnotations');
    return [
      stepOf(annotationsPlugin, setPairs(commonAnnotations, context.tables.commonAnnotations, onOverwrite)),
    ];
  },
};
