#!/usr/bin/env node
const { main } = require('../dist/cli.js');

main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
