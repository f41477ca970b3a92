/**
 * The optional scalar fields, by type, in which the server cannot tell `""`, `0` or `false` from no value.
 * OpenAPI leaves this out. A field that is not here keeps its zero, as `replicas: 0` does.
 */
export const ZERO_MEANS_UNSET: Readonly<Record<string, string>> = {
  'apps.v1.DeploymentSpec': 'minReadySeconds paused',
  'core.v1.Container': 'image imagePullPolicy stdin stdinOnce tty workingDir',
  'core.v1.EnvVar': 'value',
  'core.v1.PodSpec': 'hostIPC hostNetwork hostPID',
  'core.v1.VolumeMount': 'readOnly subPath',
};
