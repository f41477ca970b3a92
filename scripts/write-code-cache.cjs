// V8 compiles a function when it is first called, so the cache is taken after some real work.
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { CACHE, loadCommand } = require('../bin/load-command.js');

async function writeCodeCache() {
  const { main, script } = loadCommand();
  const scratch = mkdtempSync(join(tmpdir(), 'kbuild-'));
  await main(['examples/environments/overlays/production', '-o', join(scratch, 'built.yaml')]);
  await main(['render', 'examples/blue-green', 'scripts/warm-up', '-o', scratch]);
  await main(['diff', 'examples/blue-green/overlays/blue', 'examples/blue-green/overlays/green']);
  rmSync(scratch, { recursive: true });
  writeFileSync(CACHE, script.createCachedData());
}

writeCodeCache();
