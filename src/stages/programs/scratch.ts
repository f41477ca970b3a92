import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type * as Os from 'node:os';
import { dirname, join } from 'node:path';
import { changing } from '../../files/write-file.ts';

/** Gives `work` a folder that only this user can enter, and removes it afterwards. */
export function withScratchFolder<T>(work: (folder: string) => T): T {
  const parent = (require('node:os') as typeof Os).tmpdir();
  const folder = changing(parent, () => mkdtempSync(join(parent, 'kbuild-')));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A `FileSystem` does not tell which files are programs, so each of these may be run. */
export function writeScratchFile(path: string, content: string | Uint8Array): string {
  changing(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o755 });
  });
  return path;
}
