import { fail } from '../diagnostics/error.ts';
import { refuseCollisions } from '../kubernetes/duplicates.ts';
import type { FieldSpecs } from '../kubernetes/field-spec.ts';
import { annotationOf, HELM_ANNOTATION } from '../kubernetes/metadata.ts';
import { rememberIdentity } from '../kubernetes/resource.ts';
import { flag, optionalText } from '../kustomization/decode.ts';
import { fieldSpecs, metadata, type Located, type MetadataSettings } from '../kustomization/settings.ts';
import type { Scalar } from '../tree/node.ts';
import { moveToNamespace, SUBJECT_MODES, type NamespaceMove } from './common/move-to-namespace.ts';
import { warnOfOverwrittenPatch } from './common/overwrite-warning.ts';
import { pluginSettings } from './common/plugin-settings.ts';
import { stepOf, type Plugin, type Stage, type Transform } from './stage.ts';

interface NamespacePluginSettings extends Located {
  readonly metadata: MetadataSettings | undefined;
  readonly fieldSpecs: FieldSpecs;
  readonly unsetOnly: boolean;
  readonly setRoleBindingSubjects: Scalar | undefined;
}

export const namespacePlugin: Plugin = {
  role: 'transformer',
  kind: 'NamespaceTransformer',
  configure(configuration) {
    const settings = pluginSettings<NamespacePluginSettings>(configuration, {
      metadata,
      fieldSpecs,
      unsetOnly: flag,
      setRoleBindingSubjects: optionalText,
    });
    const mode = settings.setRoleBindingSubjects;
    const subjects =
      SUBJECT_MODES.find((each) => each === (mode?.text ?? 'defaultOnly')) ??
      fail('invalid-field', `"setRoleBindingSubjects" must be one of ${SUBJECT_MODES.join(', ')}`, {
        at: mode,
      });
    const target = settings.metadata?.namespace;
    if (!target) return () => undefined;
    return moveAll({
      namespace: target,
      specs: settings.fieldSpecs,
      subjects,
      unsetOnly: settings.unsetOnly,
    });
  },
};

export const namespace: Stage = {
  name: 'namespace',
  plan(context) {
    const target = context.kustomization.namespace;
    if (!target) return [];
    const move: NamespaceMove = {
      namespace: target,
      specs: context.tables.namespace,
      subjects: 'defaultOnly',
      unsetOnly: false,
      onOverwrite: warnOfOverwrittenPatch(context, 'namespace'),
    };
    return [stepOf(namespacePlugin, moveAll(move))];
  },
};

function moveAll(settings: NamespaceMove): Transform {
  const move = moveToNamespace(settings);
  return (resources) => {
    resources.updateAll((resource) =>
      annotationOf(resource.root, HELM_ANNOTATION) === 'true' ? resource : move(rememberIdentity(resource)),
    );
    refuseCollisions(resources.resources(), settings.namespace);
  };
}
