// Preloaded by the benchmarks, which read a process's CPU time and peak memory from descriptor 3.
const { existsSync, readFileSync, writeSync } = require('node:fs');

const STATUS = '/proc/self/status';

// On Linux, `maxRSS` starts from the size of the parent process.
function peakKilobytes() {
  if (!existsSync(STATUS)) return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1];
}

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  writeSync(3, JSON.stringify({ cpuMs: (user + system) / 1000, peakMegabytes: peakKilobytes() / 1024 }));
});
