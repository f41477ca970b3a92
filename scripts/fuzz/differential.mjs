// Builds generated trees with kbuild and with the `kustomize` on PATH, and shrinks each that differs.
//
//   differential.mjs [--seed FIRST] [--count N] [--no-shrink]
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { shrink } from './shrink.mjs';
import { spellFile } from './spell.mjs';
import { randomTree, TOP } from './trees.mjs';

const { build, KbuildError, memoryFileSystem } = createRequire(import.meta.url)('kbuild');

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '200' },
    'no-shrink': { type: 'boolean' },
  },
});

/** Kustomize's refusals of input that kbuild builds on purpose; see docs/compatibility.md. */
const DEPARTURES = [/unsupported type: map\[interface/, /invalid map key/, /found a tab character/];

const spellTree = (tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [path, spellFile(content)]));

async function runKbuild(files) {
  try {
    return { output: (await build(TOP, { fileSystem: memoryFileSystem(files) })).yaml };
  } catch (error) {
    return error instanceof KbuildError ? { refusal: error.message } : { crash: error.stack };
  }
}

async function runKustomize(files) {
  const folder = mkdtempSync(join(tmpdir(), 'kbuild-fuzz-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const result = await new Promise((resolve, reject) => {
    execFile('kustomize', ['build', TOP], { cwd: folder, timeout: 20_000 }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') reject(new Error('kustomize is not on PATH'));
      resolve(error ? { refusal: stderr.replace(/^# Warning.*\n/gm, '') } : { output: stdout });
    });
  });
  rmSync(folder, { recursive: true });
  return result;
}

function verdictOf(ours, theirs) {
  if (ours.crash) return 'crash';
  if (ours.refusal !== undefined) return theirs.refusal === undefined ? 'only kbuild refuses' : 'both refuse';
  if (theirs.refusal === undefined) return ours.output === theirs.output ? 'same bytes' : 'other bytes';
  return DEPARTURES.some((departure) => departure.test(theirs.refusal))
    ? 'departure'
    : 'only Kustomize refuses';
}

const AGREEMENTS = ['same bytes', 'both refuse', 'departure'];

async function compare(tree) {
  const files = spellTree(tree);
  const [ours, theirs] = [await runKbuild(files), await runKustomize(files)];
  return { files, ours, theirs, verdict: verdictOf(ours, theirs) };
}

const causeOf = ({ refusal = '' }) => refusal.replace(/[^a-z ]/g, '').slice(-20);

/** Asking kbuild first spares most runs of Kustomize, which is far slower. */
async function keepsVerdict(tree, { verdict, theirs }) {
  const refuses = (await runKbuild(spellTree(tree))).refusal !== undefined;
  if (refuses !== (verdict === 'only kbuild refuses')) return false;
  const smaller = await compare(tree);
  return smaller.verdict === verdict && causeOf(smaller.theirs) === causeOf(theirs);
}

function describe({ files, ours, theirs }) {
  const sections = { ...files, kbuild: Object.values(ours)[0], kustomize: Object.values(theirs)[0] };
  return Object.entries(sections)
    .map(([name, text]) => `-- ${name} --\n${text.trimEnd()}`)
    .join('\n');
}

const counts = new Map();
const seeds = Array.from({ length: Number(options.count) }, (_, i) => Number(options.seed) + i).values();

async function work() {
  for (const seed of seeds) {
    const tree = randomTree(seed);
    const found = await compare(tree);
    const { verdict } = found;
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    if (AGREEMENTS.includes(verdict)) continue;
    process.exitCode = 1;
    const smallest = options['no-shrink']
      ? undefined
      : await shrink(tree, (smaller) => keepsVerdict(smaller, found));
    console.log(`== seed ${seed}: ${verdict}${smallest ? `\n${describe(await compare(smallest))}` : ''}`);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log([...counts].map(([verdict, count]) => `${count} ${verdict}`).join(', '));
