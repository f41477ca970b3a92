import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { describeSystemError } from './system-error.ts';

const TEMPORARY_NAME = /^\.kbuild-\d+-[\da-z]+\.tmp$/;

/** Whether a name is that of a file which a killed run has left behind. */
export function isTemporaryName(name: string): boolean {
  return TEMPORARY_NAME.test(name);
}

/** Runs a change to the disk, and reports a failure as one of `path`. */
export function changing<T>(path: string, change: () => T): T {
  try {
    return change();
  } catch (error) {
    return fail('unwritable-file', `cannot write ${quote(path)}: ${describeSystemError(error)}`);
  }
}

/** New content that waits beside its file, so that it can take that file's place in one step. */
export class StagedFile {
  private readonly path: string;
  private readonly temporary: string;

  /** `mode` is that of the file it replaces. */
  constructor(path: string, content: string | Uint8Array, mode: number | undefined) {
    this.path = path;
    this.temporary = join(dirname(path), `.kbuild-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    this.orDiscard(() => {
      writeFileSync(this.temporary, content, { mode: mode ?? 0o666, flag: 'wx' });
      if (mode !== undefined) chmodSync(this.temporary, mode);
    });
  }

  commit(): void {
    this.orDiscard(() => {
      renameSync(this.temporary, this.path);
    });
  }

  discard(): void {
    rmSync(this.temporary, { force: true });
  }

  private orDiscard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.discard();
      throw error;
    }
  }
}

/** Replaces a file in one step, so that a failure leaves the old one whole. */
export function writeFileAtomically(path: string, content: string | Uint8Array): void {
  changing(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (old && !old.isFile()) writeFileSync(path, content);
    else new StagedFile(old ? realpathSync(path) : path, content, old?.mode).commit();
  });
}
