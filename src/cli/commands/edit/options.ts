// The flags that several subcommands share.

import { Option } from 'commander';
import { collect } from '../../flags/repeated.ts';

export const GENERATOR_KINDS = [
  { name: 'configmap', field: 'configMapGenerator' },
  { name: 'secret', field: 'secretGenerator' },
] as const;

export function namespaceOption(): Option {
  return new Option('--namespace <namespace>', "the generator's namespace; none is the same as default");
}

export function literalOption(): Option {
  return new Option('--from-literal <key=value>', 'a key and its value; may be repeated').argParser(collect);
}

export function patchOptions(): Option[] {
  return [
    new Option('--path <file>', 'the file that holds the patch'),
    new Option('--patch <text>', 'the patch itself, in place of --path'),
    ...['group', 'version', 'kind', 'name', 'namespace'].map(
      (field) => new Option(`--${field} <${field}>`, `the target's ${field}`),
    ),
    new Option('--label-selector <selector>', "selects by the target's labels"),
    new Option('--annotation-selector <selector>', "selects by the target's annotations"),
  ];
}
