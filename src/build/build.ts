import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { resourceValue } from '../kubernetes/manifest.ts';
import type { ValueMap } from '../tree/value.ts';
import { buildOverlay } from './build-overlay.ts';
import { checkOptions, checkString, type BuildOptions } from './options.ts';
import { resourcesYaml } from './output.ts';
import { Session } from './session.ts';
import { settleWarnings } from './warning-policy.ts';

export interface BuildResult {
  /** The objects as plain data, in the order of the output. */
  readonly resources: ValueMap[];
  /** The bytes that `kbuild` and Kustomize print. */
  readonly yaml: string;
  readonly warnings: readonly Diagnostic[];
}

/**
 * Builds the kustomization in a folder. Rejects with a `KbuildError` if the input is at fault.
 *
 * @example
 * const { resources, yaml, warnings } = await build('overlays/blue', { stageOrder: 'metadata-first' });
 */
export function build(directory: string, options: BuildOptions = {}): Promise<BuildResult> {
  return new Promise((resolve) => {
    checkString('the directory', directory);
    checkOptions(options);
    const { resources, warnings } = buildOverlay(new Session(options), directory);
    resolve({
      resources: resources.map(resourceValue),
      yaml: resourcesYaml(resources).toString(),
      warnings: settleWarnings(warnings, options),
    });
  });
}
