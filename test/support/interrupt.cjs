// A preload that stops the process just before its Nth change to the disk: KILL_AT sends it SIGNAL
// or else SIGKILL, and FAIL_AT throws.
const fs = require('node:fs');

let changes = 0;
for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'rmdirSync']) {
  const change = fs[name];
  fs[name] = (...args) => {
    changes++;
    if (changes === Number(process.env.KILL_AT)) {
      process.kill(process.pid, process.env.SIGNAL ?? 'SIGKILL');
      // Node breaks off a script from another thread, which must get its turn.
      if (process.env.SIGNAL === 'SIGINT') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
    }
    if (changes === Number(process.env.FAIL_AT))
      throw Object.assign(new Error('disk full'), { code: 'ENOSPC' });
    return change(...args);
  };
}
