// Preloaded by the benchmark, which reads the peak in kilobytes from descriptor 3.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
