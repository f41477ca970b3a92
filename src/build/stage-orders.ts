import { annotations } from '../stages/annotations.ts';
import { components } from '../stages/components.ts';
import { generators } from '../stages/generators.ts';
import { images } from '../stages/images.ts';
import { labels } from '../stages/labels.ts';
import { namespace } from '../stages/namespace.ts';
import { patchesJson6902 } from '../stages/patches-json6902.ts';
import { patchesStrategicMerge } from '../stages/patches-strategic-merge.ts';
import { patches } from '../stages/patches.ts';
import { prefix } from '../stages/prefix.ts';
import { replacements } from '../stages/replacements.ts';
import { replicas } from '../stages/replicas.ts';
import type { Stage } from '../stages/stage.ts';
import { suffix } from '../stages/suffix.ts';
import { transformers } from '../stages/transformers.ts';
import { validators } from '../stages/validators.ts';
import type { StageOrder } from './options.ts';

export interface Pipeline {
  readonly stages: readonly Stage[];
  /** The stages that have already run when an object is generated, but must still apply to it. */
  readonly catchUp: readonly Stage[];
}

const METADATA = [namespace, prefix, suffix, labels, annotations];

export const PIPELINES: Readonly<Record<StageOrder, Pipeline>> = {
  kustomize: {
    stages: [
      generators,
      components,
      patchesStrategicMerge,
      patches,
      ...METADATA,
      patchesJson6902,
      replicas,
      images,
      replacements,
      transformers,
      validators,
    ],
    catchUp: [],
  },
  'metadata-first': {
    stages: [
      components,
      ...METADATA,
      patchesStrategicMerge,
      patches,
      patchesJson6902,
      replicas,
      images,
      generators,
      replacements,
      transformers,
      validators,
    ],
    catchUp: METADATA,
  },
};
