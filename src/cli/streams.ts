import { readSync, writeSync } from 'node:fs';
import { fail } from '../diagnostics/error.ts';
import { TOO_LARGE } from '../diagnostics/limits.ts';
import { readToEnd, TooLarge } from '../files/read-bytes.ts';
import { describeSystemError, systemErrorCode } from '../files/system-error.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const PIPE_WAIT_MS = 2;

export function readInput(): Buffer {
  try {
    return readToEnd(readChunk);
  } catch (error) {
    if (error instanceof TooLarge) fail('limit-exceeded', `stdin ${TOO_LARGE}`);
    return fail('unreadable-file', `cannot read stdin: ${describeSystemError(error)}`);
  }
}

function readChunk(chunk: Buffer): number {
  for (;;) {
    try {
      return readSync(STDIN, chunk);
    } catch (error) {
      const code = systemErrorCode(error);
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      waitForPipe();
    }
  }
}

export function print(content: string | Uint8Array): void {
  const error = writeAll(STDOUT, content);
  if (error) fail('unwritable-file', `cannot write the output: ${describeSystemError(error)}`);
}

export function printError(text: string): void {
  writeAll(STDERR, text);
}

/** Writing to the descriptor spares the start-up of Node's streams. A reader that has left is no error. */
function writeAll(descriptor: number, content: string | Uint8Array): unknown {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const code = systemErrorCode(error);
      if (code !== 'EAGAIN')
        return code === 'EPIPE' || code === 'EOF' || code === 'ECONNRESET' ? undefined : error;
      waitForPipe();
    }
  }
  return undefined;
}

function waitForPipe(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_WAIT_MS);
}
