import { beforeAll, describe, expect, test } from '@jest/globals';
import { objectAt, readVerdicts } from '../support/workload-verdicts.ts';
import { createNamespace, eventually, get, kubectl, pathOf, request, send } from './cluster.ts';

const sections = readVerdicts();
const collectionOf = ({ apiVersion, kind }, namespace: string) =>
  pathOf(apiVersion, namespace, `${kind.toLowerCase()}s`);

let dryRuns: string;
beforeAll(async () => {
  dryRuns = await createNamespace();
});

describe.each(sections)('a strict dry run gives the recorded verdict: $place', ({ place, cases }) => {
  test.each(cases)('$title', async ({ name, fields, verdict, key }) => {
    const object = objectAt(place, fields, name);
    const path = `${collectionOf(object, dryRuns)}?dryRun=All&fieldValidation=Strict`;
    const { status, body } = await request('POST', path, object);
    expect({ status, message: body.message }).toEqual(
      verdict === 'refused' ? { status: 422, message: expect.stringContaining(key) } : { status: 201 },
    );
  });
});

const neverRunning = sections.flatMap(({ place, cases }) =>
  cases.filter(({ verdict }) => verdict === 'never runs').map((each) => ({ place, ...each })),
);

test.each(neverRunning)('never runs: $place: $title', async ({ place, name, fields }) => {
  const namespace = await createNamespace();
  const object = objectAt(place, fields, name);
  await send('POST', collectionOf(object, namespace), object);
  if (object.kind === 'CronJob') {
    // Its controller would wait for the schedule.
    const args = ['create', 'job', 'now', `--from=cronjob/${object.metadata.name}`, '-n', namespace];
    expect(() => kubectl(args)).toThrow('is invalid');
  } else {
    await eventually(async () => {
      const { items } = await get(pathOf('v1', namespace, 'events?fieldSelector=reason=FailedCreate'));
      expect(items.map(({ message }) => message).join()).toContain('is invalid');
    });
  }
});
