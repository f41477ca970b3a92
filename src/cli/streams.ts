import { readSync, writeSync } from 'node:fs';
import { fail } from '../diagnostics/error.ts';
import { describeSystemError, systemErrorCode } from '../files/system-error.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const PIPE_WAIT_MS = 2;
const CHUNK_BYTES = 65_536;

export function readInput(): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      const size = readSync(STDIN, chunk);
      if (size === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(chunk.subarray(0, size)));
    } catch (error) {
      const code = systemErrorCode(error);
      if (code === 'EOF') return Buffer.concat(chunks);
      if (code !== 'EAGAIN') fail('unreadable-file', `cannot read stdin: ${describeSystemError(error)}`);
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
