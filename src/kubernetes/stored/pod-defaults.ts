import type { Value, ValueMap } from '../../tree/value.ts';
import { asMap, mapsIn } from './value-map.ts';

export function completeContainer(container: ValueMap): void {
  container.imagePullPolicy ??= pullPolicyOf(container.image);
}

export function completeImageVolume(source: ValueMap): void {
  source.pullPolicy ??= pullPolicyOf(source.reference);
}

export function completeVolume(volume: ValueMap): void {
  if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
}

/** `serviceAccount` is the older name of `serviceAccountName`, and the server stores both. */
export function completePodSpec(spec: ValueMap): void {
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (typeof account === 'string') spec.serviceAccount = spec.serviceAccountName = account;
}

/** These apply to a Pod, and not to a template of one. */
export function completePod(pod: ValueMap): void {
  const spec = asMap(pod.spec);
  if (!spec) return;
  spec.enableServiceLinks ??= true;
  for (const container of [...mapsIn(spec.initContainers), ...mapsIn(spec.containers)]) {
    const resources = asMap(container.resources);
    if (resources) inherit(resources, 'requests', 'limits');
    if (spec.hostNetwork !== true) continue;
    for (const port of mapsIn(container.ports)) {
      if (port.containerPort !== undefined) port.hostPort ??= port.containerPort;
    }
  }
}

export function completeLimitRangeItem(item: ValueMap): void {
  if (item.type !== 'Container') return;
  inherit(item, 'default', 'max');
  inherit(item, 'defaultRequest', 'default');
  inherit(item, 'defaultRequest', 'min');
}

/** Gives one list of resources the amounts that only the other has. */
function inherit(owner: ValueMap, heir: string, source: string): void {
  const [own, inherited] = [asMap(owner[heir] ?? {}), asMap(owner[source])];
  if (own && inherited) owner[heir] = { ...inherited, ...own };
}

const HOST = String.raw`[a-zA-Z\d](?:[a-zA-Z\d-]*[a-zA-Z\d])?`;
const NAME = String.raw`[a-z\d]+(?:(?:[_.]|__|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^(?:${HOST}(?:\.${HOST})*(?::\d+)?/)?${NAME}(?:/${NAME})*` +
    String.raw`(?::(?<tag>\w[\w.-]{0,127}))?(?<digest>@sha(?:256:[a-f\d]{64}|384:[a-f\d]{96}|512:[a-f\d]{128}))?$`,
);

/** An image that the server cannot parse, such as the placeholder `IMAGE`, does not count as `latest`. */
function pullPolicyOf(image: Value | undefined): string {
  const parts = typeof image === 'string' && !/^[a-f\d]{64}$/.test(image) && IMAGE.exec(image)?.groups;
  const isLatest = parts && (parts.tag === undefined ? parts.digest === undefined : parts.tag === 'latest');
  return isLatest ? 'Always' : 'IfNotPresent';
}
