import { note } from '../../diagnostics/diagnostic.ts';
import { clusterKey, type Manifest } from '../../kubernetes/manifest.ts';
import { member } from '../../kubernetes/merge-schema.ts';
import { describeResource } from '../../kubernetes/resource.ts';
import { selectsLabels } from '../../kubernetes/selects.ts';
import { asMap } from '../../kubernetes/stored/value-map.ts';
import { isSameValue } from '../../tree/same-value.ts';
import type { ValueMap } from '../../tree/value.ts';
import type { Bundle } from '../bundles.ts';
import type { Findings } from '../findings.ts';
import { sourceOf } from '../places.ts';
import { WorkloadIndex, workloadsOf, type Workload } from './workloads.ts';

const CONTROLLERS = /^(?:apps\/(?:Deployment|StatefulSet|DaemonSet|ReplicaSet)|\/ReplicationController)$/;

/** Finds controllers that select the pods of another, in one target or in two that may share a cluster. */
export class OverlappingSelectors {
  private readonly everywhere = new WorkloadIndex();
  private readonly byBundle = new Map<Bundle, ReadonlyMap<string, Workload>>();

  add(bundle: Bundle): void {
    const controllers = workloadsOf(bundle).filter(({ manifest }) => CONTROLLERS.test(manifest.groupKind));
    for (const controller of controllers) this.everywhere.add(controller);
    this.byBundle.set(bundle, new Map(controllers.map((each) => [clusterKey(each.manifest), each])));
  }

  report(findings: Findings): void {
    const reported = new Set<string>();
    for (const controllers of this.byBundle.values()) {
      const own = new WorkloadIndex();
      for (const controller of controllers.values()) own.add(controller);
      for (const [key, controller] of controllers) {
        const other = this.rivalOf(controller, own) ?? this.rivalOf(controller, this.everywhere);
        if (!other || reported.has(`${clusterKey(other.manifest)}\n${key}`)) continue;
        reported.add(`${key}\n${clusterKey(other.manifest)}`);
        reportOverlap(controller, other, findings);
      }
    }
  }

  private rivalOf({ manifest, bundle }: Workload, index: WorkloadIndex): Workload | undefined {
    const selector = selectorOf(manifest);
    return index
      .candidates(manifest.namespace, asMap(selector?.matchLabels) ?? {})
      .find(
        (other) =>
          clusterKey(other.manifest) !== clusterKey(manifest) &&
          selectsLabels(selector, other.labels.value) &&
          (other.bundle === bundle || !this.areAlternatives(bundle, other.bundle)),
      );
  }

  /** Two targets that disagree on one controller cannot both be meant for the same cluster. */
  private areAlternatives(one: Bundle, other: Bundle): boolean {
    return [...(this.byBundle.get(one) ?? [])].some(([key, { manifest }]) => {
      const twin = this.byBundle.get(other)?.get(key);
      return twin !== undefined && !isSameValue(manifest.value, twin.manifest.value);
    });
  }
}

/** An empty selector is an error of its own. */
function selectorOf({ groupKind, value }: Manifest): ValueMap | undefined {
  const selector = asMap(member(value.spec, 'selector'));
  if (!selector || Object.keys(selector).length === 0) return undefined;
  return groupKind === '/ReplicationController' ? { matchLabels: selector } : selector;
}

function reportOverlap({ manifest, bundle }: Workload, other: Workload, findings: Findings): void {
  const { resource } = other.manifest;
  const [here, there] = [bundle, other.bundle].map(({ overlay }) => overlay?.path ?? 'the manifest files');
  findings.addProblem(manifest.resource, {
    severity: 'warning',
    code: 'overlapping-selectors',
    address: ['spec', 'selector'],
    message: `this also selects the pods of ${describeResource(resource)}`,
    hint: 'give each a label of its own, in its selector and its template',
    notes: [
      note('their labels are here', sourceOf(resource, other.labels.address)),
      ...(bundle === other.bundle
        ? []
        : [note(`this matters if ${here ?? ''} and ${there ?? ''} go to one cluster`)]),
    ],
    fault: '',
  });
}
