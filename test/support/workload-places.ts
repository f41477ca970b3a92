type Fields = Record<string, unknown>;

/** Where in a valid object a case's fields go. They replace those of the same name. */
interface Place {
  readonly path: string;
  readonly object: (fields: Fields) => Fields;
}

const APP = { name: 'app', image: 'nginx' };
const LABELS = { app: 'web' };
const TEMPLATE = { metadata: { labels: LABELS }, spec: { containers: [APP] } };
const CONTROLLER = { selector: { matchLabels: LABELS }, template: TEMPLATE };
const JOB = { template: { ...TEMPLATE, spec: { containers: [APP], restartPolicy: 'Never' } } };
const VOLUMES = [{ name: 'data' }, { name: 'disk', persistentVolumeClaim: { claimName: 'disk' } }];
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

function specOf(apiVersion: string, kind: string, spec: Fields): Place {
  return { path: 'spec.', object: (fields) => ({ apiVersion, kind, spec: { ...spec, ...fields } }) };
}

function inside(outer: Place, path: string, wrap: (fields: Fields) => Fields): Place {
  return { path: `${outer.path}${path}.`, object: (fields) => outer.object(wrap(fields)) };
}

const deployment = specOf('apps/v1', 'Deployment', CONTROLLER);
const statefulSet = specOf('apps/v1', 'StatefulSet', CONTROLLER);
const job = specOf('batch/v1', 'Job', JOB);
const cronJob = specOf('batch/v1', 'CronJob', { schedule: '@daily', jobTemplate: { spec: JOB } });
const pod = inside(deployment, 'template.spec', (fields) => ({
  template: { ...TEMPLATE, spec: { containers: [APP], ...fields } },
}));

export const PLACES: Readonly<Record<string, Place>> = {
  CronJob: cronJob,
  DaemonSet: specOf('apps/v1', 'DaemonSet', CONTROLLER),
  Deployment: deployment,
  Job: job,
  Pod: specOf('v1', 'Pod', TEMPLATE.spec),
  PodTemplate: { path: '', object: (fields) => ({ apiVersion: 'v1', kind: 'PodTemplate', ...fields }) },
  ReplicaSet: specOf('apps/v1', 'ReplicaSet', CONTROLLER),
  ReplicationController: specOf('v1', 'ReplicationController', { selector: LABELS, template: TEMPLATE }),
  StatefulSet: statefulSet,
  pod,
  container: inside(pod, 'containers[0]', (fields) => ({
    containers: [{ ...APP, ...fields }],
    volumes: VOLUMES,
  })),
  'init container': inside(pod, 'initContainers[0]', (fields) => ({
    initContainers: [{ ...APP, name: 'init', ...fields }],
  })),
  volume: inside(pod, 'volumes[0]', (fields) => ({ volumes: [{ name: 'data', ...fields }] })),
  'node term': inside(pod, `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0]`, (fields) => ({
    affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [fields] } } },
  })),
  'pod term': inside(pod, `affinity.podAffinity.${REQUIRED}[0]`, (fields) => ({
    affinity: { podAffinity: { [REQUIRED]: [{ topologyKey: 'zone', ...fields }] } },
  })),
  spread: inside(pod, 'topologySpreadConstraints[0]', (fields) => ({
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule', ...fields },
    ],
  })),
  'template metadata': inside(deployment, 'template.metadata', (fields) => ({
    template: { ...TEMPLATE, metadata: { labels: LABELS, ...fields } },
  })),
  'claim template': inside(statefulSet, 'volumeClaimTemplates[0]', (fields) => ({
    template: {
      ...TEMPLATE,
      spec: { containers: [{ ...APP, volumeMounts: [{ name: 'data', mountPath: '/data' }] }] },
    },
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: CLAIM, ...fields }],
  })),
  'failure rule': inside(job, 'podFailurePolicy.rules[0]', (fields) => ({
    podFailurePolicy: { rules: [{ action: 'Ignore', ...fields }] },
  })),
  'success rule': inside(job, 'successPolicy.rules[0]', (fields) => ({
    completionMode: 'Indexed',
    completions: 5,
    successPolicy: { rules: [fields] },
  })),
  'job template': inside(cronJob, 'jobTemplate.spec', (fields) => ({
    jobTemplate: { spec: { ...JOB, ...fields } },
  })),
};
