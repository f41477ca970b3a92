import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { PLACES } from './workload-places.ts';

const CASE =
  /^(?<title>(?:@ (?<name>\S+))?(?<fields>.*)) => (?<verdict>accepted|never runs|refused) ?(?<key>.*)$/;

/** The sections of the fixture, whose opening comment gives the format. */
export function readVerdicts() {
  return readFileSync(join(__dirname, '../fixtures/workload-verdicts.txt'), 'utf8')
    .trim()
    .split('\n\n')
    .slice(1)
    .map((section) => {
      const [heading, ...lines] = section.split('\n');
      return { place: heading.slice(1, -1), cases: lines.map((line) => ({ ...CASE.exec(line)?.groups })) };
    });
}

/** The whole object that a case stands for. */
export function objectAt(place: string, fields: string, name = 'web') {
  return { ...PLACES[place].object(parse(`{${fields}}`) as Record<string, unknown>), metadata: { name } };
}
