import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { quote } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { changing } from '../files/write-file.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function refuseExisting(path: string): void {
  if (changing(path, () => lstatSync(path, { throwIfNoEntry: false })))
    fail('already-exists', `${quote(path)} exists already`, { hint: 'name a new folder, or remove it' });
}

/** Makes a folder and fills it. The folder goes again if that fails or is interrupted. */
export async function withNewFolder<T>(path: string, fill: () => Promise<T>): Promise<T> {
  let mustGo = false;
  const finish = (): void => {
    if (mustGo) rmSync(path, { recursive: true, force: true });
    for (const name of SIGNALS) process.off(name, interrupt);
  };
  // Listening has switched off the signal's own effect, so it is sent again.
  const interrupt = (name: NodeJS.Signals): void => {
    finish();
    process.kill(process.pid, name);
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    // This fails if anything is there, so only a folder of our own is ever removed.
    changing(path, () => {
      mkdirSync(path);
    });
    mustGo = true;
    const result = await fill();
    // A signal that came meanwhile is only delivered in a full turn of the event loop.
    await setImmediate();
    await setImmediate();
    mustGo = false;
    return result;
  } finally {
    finish();
  }
}
