// Records what the Kustomize on PATH prints for the remote cases. Nothing leaves this machine.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import remote from '../test/support/remote-world.cjs';

const world = await remote.startWorld();
const env = { PATH: process.env.PATH, ...world.env };
const kustomize = async (...args) => (await promisify(execFile)('kustomize', args, { env })).stdout;
try {
  if ((await kustomize('version')).trim() !== 'v5.8.1') throw new Error('this needs kustomize v5.8.1');
  for (const name of remote.CASE_NAMES) {
    const output = await kustomize('build', remote.targetOf(world, name));
    writeFileSync(remote.recordingOf(name), world.unfill(output));
  }
} finally {
  world.stop();
}
