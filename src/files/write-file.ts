import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { quote } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { describeSystemError } from './system-error.ts';

/** Replaces a file in one step, so that a failure leaves the old one whole. */
export function writeFileAtomically(path: string, content: string | Uint8Array): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (old && !old.isFile()) writeFileSync(path, content);
    else replaceFile(old ? realpathSync(path) : path, content, old?.mode);
  } catch (error) {
    fail('unwritable-file', `cannot write ${quote(path)}: ${describeSystemError(error)}`);
  }
}

function replaceFile(path: string, content: string | Uint8Array, mode: number | undefined): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 100)}.${process.pid}.tmp`);
  try {
    writeFileSync(temporary, content, { mode: mode ?? 0o666 });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
