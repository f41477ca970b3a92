// Times kbuild as a whole process, taking turns with `kustomize` if that is on PATH, and checks that
// both print the same bytes. Without folders it runs on generated fleets.
//
//   npm run bench -- [--runs N] [FOLDER...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { makeFleet } from './make-fleet.mjs';

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' } },
});
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const COMMAND = beside('../bin/kbuild.js');
const scratch = mkdtempSync(join(tmpdir(), 'kbuild-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

// Node reads a bundle of extra certificates at every start, which has nothing to do with a build.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const hasKustomize = !spawnSync('kustomize', ['version']).error;

function run(program, args, cwd) {
  const result = spawnSync(program, args, {
    cwd,
    env,
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (result.status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${result.stderr}`);
  return result;
}

const building = (cwd, overlay) => ({
  cwd,
  overlays: [overlay],
  command: () => ({ args: [overlay], outputs: ({ stdout }) => [stdout] }),
});

const rendering = (cwd, overlays) => ({
  cwd,
  overlays,
  command() {
    const output = mkdtempSync(join(scratch, 'rendered-'));
    return {
      args: ['render', ...overlays, '-o', output],
      outputs: () => overlays.map((path) => readFileSync(join(output, path, 'manifests.yaml'))),
    };
  },
});

function fleet(services, overlayCount, { isTooSlowForKustomize = false } = {}) {
  const cwd = mkdtempSync(join(scratch, 'fleet-'));
  const overlays = makeFleet(cwd, services, overlayCount);
  return {
    ...(overlayCount === 1 ? building(cwd, overlays[0]) : rendering(cwd, overlays)),
    isTooSlowForKustomize,
  };
}

const FLEETS = {
  '8 objects': () => fleet(1, 1),
  '1,000 objects': () => fleet(125, 1),
  '10,000 objects': () => fleet(1250, 1, { isTooSlowForKustomize: true }),
  'render 20 overlays of 200 objects': () => fleet(25, 20),
  'render 500 overlays of 200 objects': () => fleet(25, 500, { isTooSlowForKustomize: true }),
};

function timed(work) {
  const start = performance.now();
  return { result: work(), ms: performance.now() - start };
}

const medianMs = (timings) => timings.map(({ ms }) => ms).sort((a, b) => a - b)[timings.length >> 1];

function measure({ cwd, overlays, command, isTooSlowForKustomize }) {
  const { output } = run(
    process.execPath,
    ['--require', beside('report-usage.cjs'), COMMAND, ...command().args],
    cwd,
  );
  const ours = [];
  const theirs = [];
  for (let i = 0; i < Number(values.runs); i++) {
    const { args, outputs } = command();
    ours.push(timed(() => run(process.execPath, [COMMAND, ...args], cwd)));
    if (!hasKustomize || isTooSlowForKustomize) continue;
    theirs.push(timed(() => overlays.map((overlay) => run('kustomize', ['build', overlay], cwd).stdout)));
    if (!outputs(ours[i].result).every((bytes, n) => bytes.equals(theirs[i].result[n])))
      throw new Error('the outputs differ');
  }
  const comparison =
    theirs.length === 0
      ? ['', '']
      : [`${medianMs(theirs).toFixed(0)} ms`, `${(medianMs(theirs) / medianMs(ours)).toFixed(1)}x`];
  return [
    `${medianMs(ours).toFixed(0)} ms`,
    ...comparison,
    `${JSON.parse(output[3]).peakMegabytes.toFixed(0)} MB`,
  ];
}

const startDirectory = process.env.INIT_CWD ?? process.cwd();
const workloads =
  folders.length === 0
    ? Object.entries(FLEETS)
    : folders.map((folder) => [folder, () => building(resolve(startDirectory, folder), '.')]);
const emptyNode = medianMs(Array.from({ length: 11 }, () => timed(() => run(process.execPath, ['-e', '0']))));
console.log(
  `Node ${process.version} on ${cpus().length} x ${cpus()[0].model}; an empty Node takes ${emptyNode.toFixed(0)} ms.\n`,
);
console.log(
  "| Workload | kbuild | Kustomize | Speed-up | kbuild's peak memory |\n| --- | --- | --- | --- | --- |",
);
for (const [name, prepare] of workloads) console.log(`| ${[name, ...measure(prepare())].join(' | ')} |`);
