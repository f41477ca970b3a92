import type { ValueMap } from '../../tree/value.ts';
import type { ApiSchema } from '../api-schema.ts';
import { Field } from './field.ts';
import { checkAnnotations, checkLabels } from './labels.ts';
import { checkDnsSubdomain } from './names.ts';
import type { Problem } from './problem.ts';
import { storedForm } from '../stored/stored-form.ts';

/** What the server would find wrong with the metadata of a custom resource. */
export function validateCustomMetadata(object: ValueMap, schema: ApiSchema): Problem[] {
  const problems: Problem[] = [];
  const metadata = new Field(storedForm(object, schema), problems).at('metadata');
  checkDnsSubdomain(metadata.at('name'));
  checkLabels(metadata.at('labels'));
  checkAnnotations(metadata.at('annotations'));
  return problems;
}
