// Preloaded by the benchmark, which reads the peak in kilobytes from descriptor 3.
const { existsSync, readFileSync, writeSync } = require('node:fs');

const STATUS = '/proc/self/status';

// On Linux, `maxRSS` starts from the size of the parent process.
function peakKilobytes() {
  if (!existsSync(STATUS)) return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1];
}

process.on('exit', () => writeSync(3, String(peakKilobytes())));
