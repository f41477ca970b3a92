import type * as Yaml from 'yaml';

/** Loading `yaml` takes longer than most builds, so it waits until a document needs it. */
export function yamlPackage(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}

/** Every scalar is read as text: kbuild's own rules give it a type. */
export const TEXT_ONLY = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false } as const;
