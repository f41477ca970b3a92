import type { ValueMap } from '../../tree/value.ts';
import type { ApiSchema } from '../api-schema.ts';
import { storedForm } from '../stored/stored-form.ts';
import { Field } from './field.ts';
import type { Problem } from './problem.ts';
import { WORKLOAD_RULES } from './workloads/rules.ts';

/** What the API server would find wrong with a new object. Undefined for a kind that is not built in. */
export function validateBuiltIn(object: ValueMap, schema: ApiSchema): Problem[] | undefined {
  const problems: Problem[] = [];
  const stored = new Field(storedForm(object, schema), problems);
  const [apiVersion = '', kind = ''] = [stored.at('apiVersion').text, stored.at('kind').text];
  if (!schema.kind(apiVersion, kind)) return undefined;
  WORKLOAD_RULES.get(`${apiVersion} ${kind}`)?.(stored);
  return problems;
}
