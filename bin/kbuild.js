#!/usr/bin/env node
const { bundleFor, loadCommand } = require('./load-command.js');

const args = process.argv.slice(2);
// All output is written synchronously, so nothing is lost by not waiting for V8 to tidy up.
loadCommand(bundleFor(args)).main(args).then(process.exit);
