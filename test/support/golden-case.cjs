// The format of test/golden/<area>/<case>.txt, shared by the tests and scripts/record-golden.mjs:
//
//   One or two lines on the behaviour that the case shows.
//   directory: overlay            (optional, default ".")
//   flags: --reorder=none         (optional)
//   edit: set namespace "a b"     (any number: edits to make in the directory before it is built)
//   -- overlay/kustomization.yaml --
//   ...
//   -- logo.png (base64) --       (for bytes that an editor would not keep)
//   ...
//   -- expected --
//   What Kustomize printed.
const { readdirSync, readFileSync } = require('node:fs');
const { basename, delimiter, dirname, join, sep } = require('node:path');

const GOLDEN = join(__dirname, '..', 'golden');
const EXAMPLES = join(__dirname, '..', '..', 'examples');
const EXPECTED_MARKER = '-- expected --\n';
const FILE_MARKER = /^-- (\S+)( \(base64\))? --\n/m;
const SETTING = /^(directory|flags|edit): (.+)$/;
const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** Paths below a folder, with forward slashes on every system. */
function pathsIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
}

function listCases() {
  return pathsIn(GOLDEN)
    .filter((path) => path.endsWith('.txt'))
    .map((path) => ({ name: path.slice(0, -'.txt'.length), path: join(GOLDEN, path) }));
}

/** `input` is the text in front of the expected section; `expected` is undefined until it is recorded. */
function readCase(path) {
  const text = readFileSync(path, 'utf8');
  const end = text.indexOf(`\n${EXPECTED_MARKER}`) + 1;
  const input = end > 0 ? text.slice(0, end) : text.replace(/\n?$/, '\n');
  const expected = end > 0 ? text.slice(end + EXPECTED_MARKER.length) : undefined;

  const [header, ...sections] = input.split(FILE_MARKER);
  const lines = header.split('\n').filter(Boolean);
  if (lines.every((line) => SETTING.test(line)))
    throw new Error(`${path} must start by saying what it shows`);
  const settings = Object.fromEntries(
    lines.flatMap((line) => (SETTING.test(line) ? [SETTING.exec(line).slice(1)] : [])),
  );

  const files = {};
  for (let i = 0; i < sections.length; i += 3) {
    const [name, isBase64, content] = sections.slice(i, i + 3);
    if (Object.hasOwn(files, name)) throw new Error(`${path} has two sections for ${name}`);
    files[name] = Buffer.from(content, isBase64 ? 'base64' : 'utf8');
  }
  return {
    directory: settings.directory ?? '.',
    flags: settings.flags?.split(' ') ?? [],
    edits: lines.filter((line) => line.startsWith('edit: ')).map((line) => wordsOf(line).slice(1)),
    files,
    input,
    expected,
  };
}

/** A word in double quotes is a JSON string. */
function wordsOf(line) {
  return line.match(/"(?:[^"\\]|\\.)*"|\S+/g).map((word) => (word.startsWith('"') ? JSON.parse(word) : word));
}

/** A case that runs programs may bring its own, in `bin` and `plugin`. */
function variablesFor(root) {
  return {
    PATH: join(root, 'bin') + delimiter + process.env.PATH,
    KUSTOMIZE_PLUGIN_HOME: join(root, 'plugin'),
  };
}

function formatCase(input, expected) {
  return input + EXPECTED_MARKER + expected;
}

/** Each kustomization under examples/, with the file that holds its output. A component needs a host to build. */
function listExamples() {
  return pathsIn(EXAMPLES)
    .filter((path) => KUSTOMIZATION_NAMES.includes(basename(path)))
    .filter((path) => !/^kind: Component$/m.test(readFileSync(join(EXAMPLES, path), 'utf8')))
    .map((path) => dirname(path))
    .map((name) => ({
      name,
      directory: join(EXAMPLES, name),
      recording: join(GOLDEN, 'examples', `${name.replaceAll('/', '.')}.yaml`),
    }));
}

module.exports = { EXAMPLES, formatCase, listCases, listExamples, readCase, variablesFor };
