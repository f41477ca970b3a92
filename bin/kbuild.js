#!/usr/bin/env node
const { loadCommand } = require('./load-command.js');

// All output is written synchronously, so nothing is lost by not waiting for V8 to tidy up.
loadCommand().main(process.argv.slice(2)).then(process.exit);
