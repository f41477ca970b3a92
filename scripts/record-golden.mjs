// Records what Kustomize prints for each golden case and each example. kbuild never runs here.
//
//   node scripts/record-golden.mjs [--check] [CASE.txt ...]
//
// With --check nothing is written, and a recording that is out of date is a failure.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { formatCase, listCases, listExamples, readCase, variablesFor } from '../test/support/golden-case.cjs';

const VERSION = 'v5.8.1';

function kustomize(args, cwd, variables = {}) {
  // This variable would add a label to every object.
  const env = { ...process.env, ...variables, KUSTOMIZE_ENABLE_MANAGEDBY_LABEL: undefined };
  const { error, status, stdout, stderr } = spawnSync('kustomize', args, { encoding: 'utf8', env, cwd });
  if (error) throw new Error(`cannot run kustomize ${VERSION} from PATH: ${error.message}`);
  if (status !== 0) throw new Error(`kustomize failed: ${stderr.trim()}`);
  return stdout;
}

function checkVersion() {
  const found = kustomize(['version']).trim();
  if (found !== VERSION)
    throw new Error(`golden output must come from kustomize ${VERSION}, but PATH has ${found}`);
}

function recordCase(path) {
  const { directory, flags, edits, files, input } = readCase(path);
  const root = mkdtempSync(join(tmpdir(), 'kbuild-golden-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), content, { mode: 0o755 });
    }
    for (const edit of edits) kustomize(['edit', ...edit], join(root, directory));
    return formatCase(
      input,
      kustomize(['build', join(root, directory), ...flags], undefined, variablesFor(root)),
    );
  } finally {
    rmSync(root, { recursive: true });
  }
}

function update(path, text, check) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (check) throw new Error('differs from what kustomize prints');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  console.log(`recorded ${relative('.', path)}`);
}

function main() {
  const { values, positionals } = parseArgs({
    options: { check: { type: 'boolean' } },
    allowPositionals: true,
  });
  checkVersion();
  const isEverything = positionals.length === 0;
  const cases = isEverything ? listCases().map(({ path }) => path) : positionals;
  const examples = isEverything ? listExamples() : [];
  const jobs = [
    ...cases.map((path) => [path, () => recordCase(path)]),
    ...examples.map(({ directory, recording }) => [recording, () => kustomize(['build', directory])]),
  ];
  let failures = 0;
  for (const [path, record] of jobs) {
    try {
      update(path, record(), values.check);
    } catch (error) {
      failures++;
      console.error(`${relative('.', path)}: ${error.message}`);
    }
  }
  console.log(`${jobs.length - failures} of ${jobs.length} recordings match kustomize ${VERSION}`);
  return failures === 0 ? 0 : 1;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
