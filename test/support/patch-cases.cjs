const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { parse } = require('yaml');

const FOLDER = join(__dirname, '../fixtures/kubectl-patch');

exports.RECORDING = join(FOLDER, 'recorded.json');

exports.readPatchCases = () => {
  const { object, cases } = parse(readFileSync(join(FOLDER, 'cases.yaml'), 'utf8'));
  return Object.entries(cases).map(([name, { type = 'strategic', whole, patch }]) => ({
    name,
    type,
    object,
    patch: whole ? patch : { spec: patch },
  }));
};
