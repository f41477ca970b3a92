// Loads the bundle with V8's code cache, which spares parsing and compiling it at every start.
// V8 ignores a cache from another version of Node, so that only costs the time.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '../dist/cli.js');
const CACHE = join(__dirname, '../dist/cli.cache');

function readCache() {
  try {
    return readFileSync(CACHE);
  } catch {
    return undefined;
  }
}

function loadCommand() {
  const script = new Script(readFileSync(BUNDLE, 'latin1'), { filename: BUNDLE, cachedData: readCache() });
  const command = { exports: {} };
  script.runInThisContext()(command, require);
  return { main: command.exports.main, script };
}

module.exports = { CACHE, loadCommand };
