import { posix } from 'node:path';
import { note, quote } from '../../diagnostics/diagnostic.ts';
import { fail } from '../../diagnostics/error.ts';
import type { Folder } from '../../files/folder.ts';
import type { GeneratorSettings } from '../../kustomization/settings.ts';
import { stringScalar, type Origin, type Scalar } from '../../tree/node.ts';
import { readEnvFile } from './env-file.ts';

export interface Datum {
  readonly content: string | Buffer;
  readonly origin: Origin;
}

type KeyedDatum = readonly [key: string, datum: Datum];

/** Gathers a generator's env files, literals and files by key. */
export function collectData(
  settings: GeneratorSettings,
  folder: Folder,
  confidential: boolean,
): Map<string, Datum> {
  const envFiles = settings.env ? [...settings.envs, settings.env] : settings.envs;
  const all = [
    ...envFiles
      .flatMap((entry) => readEnvFile({ ...folder.readBytes(entry), confidential }))
      .map(([key, value]): KeyedDatum => [key, { content: value.text, origin: value }]),
    ...settings.literals.map(readLiteral),
    ...settings.files.map((entry) => readFile(entry, folder)),
  ];
  const data = new Map<string, Datum>();
  for (const [key, datum] of all) {
    const first = data.get(key);
    if (first) {
      // A line of a Secret's env file that has no `=` is a key, but may well be part of a value.
      const subject = datum.origin.source.confidential ? 'this key' : `the key ${quote(key)}`;
      fail('duplicate-key', `this generator sets ${subject} twice`, {
        at: datum.origin,
        notes: [note('first set here', first.origin)],
      });
    }
    data.set(key, datum);
  }
  return data;
}

function readLiteral(entry: Scalar): KeyedDatum {
  const equals = entry.text.indexOf('=');
  if (equals <= 0) fail('invalid-field', 'a literal must have the form KEY=value', { at: entry });
  const content = entry.text.slice(equals + 1).replace(/^(["'])(.*)\1$/s, '$2');
  return [entry.text.slice(0, equals), { content, origin: entry }];
}

function readFile(entry: Scalar, folder: Folder): KeyedDatum {
  const [, key, path] = /^(?:([^=]+)=)?([^=]+)$/.exec(entry.text) ?? [];
  if (path === undefined)
    fail('invalid-field', 'a file must be listed as "path" or "key=path", with no other "="', { at: entry });
  return [
    key ?? posix.basename(path),
    { content: folder.readBytes(stringScalar(path, entry)).bytes, origin: entry },
  ];
}
