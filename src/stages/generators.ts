import { fail } from '../diagnostics/error.ts';
import type { Resource } from '../kubernetes/resource.ts';
import { optionalText } from '../kustomization/decode.ts';
import {
  GENERATOR_FIELDS,
  metadata,
  type MetadataSettings,
  type SecretSettings,
} from '../kustomization/settings.ts';
import type { MapNode, Origin } from '../tree/node.ts';
import { pluginSettings } from './common/plugin-settings.ts';
import { absorb } from './generating/absorb.ts';
import { generateConfigMap, generateSecret } from './generating/generate.ts';
import { stepOf, type Plugin, type Stage, type StageContext, type Transform } from './stage.ts';

interface GeneratorPluginSettings extends SecretSettings {
  readonly metadata: MetadataSettings | undefined;
}

export const configMapPlugin: Plugin = {
  role: 'generator',
  kind: 'ConfigMapGenerator',
  configure: (configuration, context) =>
    absorbing(generateConfigMap(settingsOf(configuration), undefined, context), context),
};

export const secretPlugin: Plugin = {
  role: 'generator',
  kind: 'SecretGenerator',
  configure: (configuration, context) =>
    absorbing(generateSecret(settingsOf(configuration), undefined, context), context),
};

export const helmPlugin: Plugin = {
  role: 'generator',
  kind: 'HelmChartInflationGenerator',
  configure: refuseHelm,
};

export const generators: Stage = {
  name: 'generators',
  plan(context) {
    const { kustomization } = context;
    const options = kustomization.generatorOptions;
    const chart = kustomization.helmCharts[0] ?? kustomization.helmChartInflationGenerator[0];
    if (chart) refuseHelm(chart);
    return [
      ...kustomization.configMapGenerator.map((settings) =>
        stepOf(configMapPlugin, absorbing(generateConfigMap(settings, options, context), context)),
      ),
      ...kustomization.secretGenerator.map((settings) =>
        stepOf(secretPlugin, absorbing(generateSecret(settings, options, context), context)),
      ),
      ...context.planPlugins(kustomization.generators, 'generator'),
    ];
  },
};

function absorbing(generated: Resource, context: StageContext): Transform {
  return (resources) => {
    absorb(resources, generated, context);
  };
}

/** A plugin's object is named after the plugin unless it has a name of its own. It has no `env`. */
function settingsOf(configuration: MapNode): SecretSettings {
  const settings = pluginSettings<GeneratorPluginSettings>(configuration, {
    ...GENERATOR_FIELDS,
    type: optionalText,
    metadata,
  });
  return {
    ...settings,
    name: settings.name ?? settings.metadata?.name,
    namespace: settings.namespace ?? settings.metadata?.namespace,
    env: undefined,
  };
}

function refuseHelm(at: Origin): never {
  return fail('not-supported', 'Helm charts are not supported yet', {
    at,
    hint: 'render the chart with "helm template" and list the result under "resources"',
  });
}
