import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { folderWith, kbuild } from './command.ts';
import { contentsOf, edit, FLEET, type Edits } from './repository.ts';

export const RECORD = '.kbuild-rendered';
export const BLUE = 'out/overlays/blue';
export const GREEN = 'out/overlays/green';
export const RENDER_ALL = ['render', 'overlays/*', '-o', 'out'];

export const renderAll = (cwd: string, ...flags: string[]) => kbuild(cwd, [...RENDER_ALL, ...flags]);
export const namesIn = (cwd: string, path: string) => readdirSync(join(cwd, path)).sort();
export const read = (cwd: string, path: string) => readFileSync(join(cwd, path), 'utf8');
export const outputOf = (cwd: string) => contentsOf(join(cwd, 'out'));

export function fleet(edits: Edits = {}) {
  const cwd = folderWith(FLEET);
  edit(cwd, edits);
  return cwd;
}

export async function rendered(...flags: string[]) {
  const cwd = fleet();
  expect((await renderAll(cwd, ...flags)).status).toBe(0);
  return cwd;
}

/** Expects a failure that changes nothing, and gives its report. */
export async function refusal(cwd: string, code: string, args = RENDER_ALL) {
  const before = contentsOf(cwd);
  const result = await kbuild(cwd, args);
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(`error[${code}]`) });
  expect(contentsOf(cwd)).toEqual(before);
  return result.stderr;
}
