// Records what kubectl prints for each case of test/fixtures/kubectl-patch. kbuild never runs here.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { readPatchCases, RECORDING } from '../test/support/patch-cases.cjs';

const VERSION = 'v1.34.';

function kubectl(args, input) {
  const result = spawnSync('kubectl', args, { encoding: 'utf8', input });
  if (result.error) throw new Error(`cannot run kubectl from PATH: ${result.error.message}`);
  return result;
}

function record({ type, object, patch }) {
  const args = ['patch', '--local', '-f', '-', '--type', type, '-p', JSON.stringify(patch), '-o', 'yaml'];
  const { status, stdout, stderr } = kubectl(args, JSON.stringify(object));
  return status === 0 ? { yaml: stdout } : { refusal: stderr.split('\n')[0] };
}

if (!kubectl(['version', '--client']).stdout.includes(`Client Version: ${VERSION}`))
  throw new Error(`the recording must come from kubectl ${VERSION}x`);
const recorded = Object.fromEntries(readPatchCases().map((each) => [each.name, record(each)]));
writeFileSync(RECORDING, `${JSON.stringify(recorded, null, 2)}\n`);
