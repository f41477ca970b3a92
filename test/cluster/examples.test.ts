import { expect, test } from '@jest/globals';
import { build, type BuildResult } from '../../src/index.ts';
import { listExamples } from '../support/golden-case.cjs';
import { apply, createNamespace } from './cluster.ts';

/** A stored object without what controllers write meanwhile. */
function withoutControllers(object) {
  const { annotations, managedFields } = object.metadata;
  return {
    ...object,
    status: undefined,
    metadata: {
      ...object.metadata,
      resourceVersion: undefined,
      annotations: { ...annotations, 'deployment.kubernetes.io/revision': undefined },
      managedFields: managedFields?.filter(({ operation }) => operation === 'Apply'),
    },
  };
}

async function expectToApplyTwice({ yaml, resources }: BuildResult) {
  const namespace = await createNamespace(
    resources.find(({ metadata }) => metadata.namespace)?.metadata.namespace,
  );
  const first = apply(namespace, yaml);
  expect(first).toHaveLength(resources.length);
  expect(apply(namespace, yaml).map(withoutControllers)).toEqual(first.map(withoutControllers));
}

test.each(listExamples())(
  'the server takes $name, and a second apply changes nothing',
  async ({ directory }) => {
    await expectToApplyTwice(await build(directory));
  },
);
