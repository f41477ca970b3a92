import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { builtKbuild, folderWith } from './command.ts';
import { listCases, readCase, variablesFor } from './golden-case.cjs';
import type { Tree } from './trees.ts';

/** Like `folderWith`, with files that may be run. */
export function folderWithPrograms(tree: Tree): string {
  const folder = folderWith(tree);
  for (const path of Object.keys(tree)) chmodSync(join(folder, path), 0o755);
  return folder;
}

/** Runs the command with the programs that its folder holds, and checks that it leaves no temporary file. */
export function kbuildWithPrograms(cwd: string, args: string[], env: Record<string, string> = {}) {
  const TMPDIR = folderWith({});
  const result = builtKbuild(cwd, args, { ...variablesFor(cwd), TMPDIR, ...env });
  expect(readdirSync(TMPDIR)).toEqual([]);
  return result;
}

export function casesOf(area: string): string[][] {
  return listCases()
    .filter(({ name }) => name.startsWith(`${area}/`))
    .map(({ name, path }) => [name, path]);
}

export function expectRecordedOutput(path: string) {
  const { directory, flags, files, expected } = readCase(path);
  const result = kbuildWithPrograms(folderWithPrograms(files), ['build', directory, '--quiet', ...flags]);
  expect(result).toEqual({ status: 0, stdout: expected, stderr: '' });
}
