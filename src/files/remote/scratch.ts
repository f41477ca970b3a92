import { setMaxListeners } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The temporary folders of a run, which go when it ends, however it ends. */
export class Scratch {
  private readonly folders: string[] = [];
  private readonly controller = new AbortController();
  /** Stops whatever still writes to the folders. */
  readonly signal: AbortSignal = this.controller.signal;

  constructor() {
    setMaxListeners(0, this.signal);
    for (const name of SIGNALS) process.prependListener(name, this.interrupt);
    process.on('exit', this.discard);
  }

  /** Gives a real path. */
  newFolder(parent = tmpdir()): string {
    this.signal.throwIfAborted();
    const folder = realpathSync(mkdtempSync(join(parent, 'kbuild-')));
    this.folders.push(folder);
    return folder;
  }

  async close(): Promise<void> {
    // A signal that came during the build is only delivered in a full turn of the event loop, and must not be lost.
    await setImmediate();
    await setImmediate();
    this.discard();
  }

  private readonly discard = (): void => {
    this.controller.abort(new Error('the run was interrupted'));
    for (const folder of this.folders) {
      try {
        rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      } catch {
        // A folder that cannot be removed must not cost the build its result.
      }
    }
    for (const name of SIGNALS) process.off(name, this.interrupt);
    process.off('exit', this.discard);
  };

  /** Listening has switched off the signal's own effect, so it is sent again unless the program handles it. */
  private readonly interrupt = (name: NodeJS.Signals): void => {
    this.discard();
    if (process.listenerCount(name) === 0) process.kill(process.pid, name);
  };
}
