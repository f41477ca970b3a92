import { posix } from 'node:path';
import {
  annotationOf,
  ORIGIN_ANNOTATION,
  TRANSFORMATIONS_ANNOTATION,
  withAnnotation,
} from '../kubernetes/metadata.ts';
import { withRoot, type Resource } from '../kubernetes/resource.ts';
import type { ResourceSet } from '../kubernetes/resource-set.ts';
import type { PluginUse } from '../stages/stage.ts';
import { field, stringScalar, textOf, type Origin } from '../tree/node.ts';
import { inlineSource, readFirstDocument } from '../yaml/read.ts';
import { writeOnOneLine } from '../yaml/write-string.ts';

/** Writes the annotations that `buildMetadata` asks for, for one kustomization. */
export class Provenance {
  /** The kustomization's folder, by the entries that lead to it from the top. */
  readonly route: string;

  constructor(route = '') {
    this.route = route;
  }

  through(entry: string): Provenance {
    return new Provenance(posix.join(this.route, entry));
  }

  markLoaded(resource: Resource, file: string): Resource {
    return annotate(resource, ORIGIN_ANNOTATION, line('path', posix.join(this.route, file)), resource.root);
  }

  /** An object without an origin comes from this plugin. A transformer is noted on all the others. */
  markStep(resources: ResourceSet, plugin: PluginUse, kustomizationFile: string, cause: Origin): void {
    const description = this.describe(plugin, kustomizationFile);
    const listItem = `- ${description.replace(/\n(?!$)/g, '\n  ')}`;
    resources.updateAll((resource) => {
      if (annotationOf(resource.root, ORIGIN_ANNOTATION) === undefined) {
        return annotate(resource, ORIGIN_ANNOTATION, description, cause);
      }
      if (plugin.role === 'generator') return resource;
      const earlier = annotationOf(resource.root, TRANSFORMATIONS_ANNOTATION) ?? '';
      return annotate(resource, TRANSFORMATIONS_ANNOTATION, earlier + listItem, cause);
    });
  }

  private describe({ kind, configuration }: PluginUse, kustomizationFile: string): string {
    return [
      line(
        'configuredIn',
        configuration ? originPathOf(configuration) : posix.join(this.route, kustomizationFile),
      ),
      'configuredBy:\n',
      line('  apiVersion', 'builtin'),
      line('  kind', kind),
      line('  name', configuration?.name),
      line('  namespace', configuration?.namespace),
    ].join('');
  }
}

function line(key: string, value: string | undefined): string {
  return value ? `${key}: ${writeOnOneLine(value)}\n` : '';
}

function annotate(resource: Resource, key: string, text: string, cause: Origin): Resource {
  return withRoot(resource, withAnnotation(resource.root, key, stringScalar(text, cause)));
}

function originPathOf({ root }: Resource): string {
  const origin = stringScalar(annotationOf(root, ORIGIN_ANNOTATION) ?? '', root);
  return textOf(field(readFirstDocument(inlineSource(origin)), 'path'));
}
