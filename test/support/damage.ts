// What hands, editors and merges do to a valid text.
import fc from 'fast-check';

const FRAGMENTS = [
  ...':-?#&*!|>\'"%@`,.[]{}()=/\\~$+^ \t\n\r0',
  ...['\0', '\x7f', '\x85', '\u2028', '\ufeff', '\ud800', '😀', ': ', '- ', '\n  ', '\n---\n', '\n...\n'],
  ...[
    '<<: ',
    '&a ',
    '*a',
    '!!',
    '|9',
    '\\u',
    '\\U7fffffff',
    '%zz',
    '..',
    '//',
    '[]',
    '-1',
    '99999999999999999999',
  ],
  ...['__proto__', 'constructor', '$(', '(?', '{1,9999}', '<<<<<<< HEAD\n'],
];

const VALUES = [
  ...[
    '',
    'null',
    '""',
    '[]',
    '{}',
    '[null]',
    '[[]]',
    '[{}]',
    '[x]',
    '{x: null}',
    '{x: {}}',
    'true',
    'x',
    '"*"',
  ],
  ...['0', '-1', '1.5', '1e400', '1e99999m', '.nan', '18446744073709551615', '2024-01-02', '"("', '/', '..'],
  ...[
    '!!int x',
    '!!binary "?"',
    '!!timestamp x',
    '&a [*a]',
    'constructor',
    '__proto__',
    '{__proto__: {x: 1}}',
    '{toString: 1}',
  ],
  ...['{$patch: delete}', '[{$patch: replace}]', '{$retainKeys: 1}', '{$ref: "#"}'],
];

const WORD = /[\w$./-]+/g;
const VALUE = /(?<=: |- )(?:[^\s,[\]{}]+(?![^\s,\]}])(?<!:)|\[[^[\]]*\]|\{[^{}]*\})/g;
const BLOCK = /(?<=^( *)\S+:)\n(?:\1[ -].*\n)+/gm;
const LINE = /.*\n/g;

function nth<T>(choices: readonly T[], n: number): T {
  return choices[n % choices.length];
}

function replaceOne(text: string, pattern: RegExp, n: number, change: (old: string) => string): string {
  const match = nth([...text.matchAll(pattern)], n);
  if (!match) return text;
  return text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length);
}

function splice(text: string, n: number, removed: number, added = ''): string {
  const at = n % (text.length + 1);
  return text.slice(0, at) + added + text.slice(at + removed);
}

type Mutation = (text: string, place: number, choice: number) => string;

const OF_CHARACTERS: Mutation[] = [
  (text, place, choice) => splice(text, place, choice % 2, nth(FRAGMENTS, choice >> 1)),
  (text, place, choice) => splice(text, place, 0, nth(FRAGMENTS, choice).repeat(nth([2, 40, 3000], place))),
  (text, place, choice) => splice(text, place, nth([1, 1, 2, 9, Infinity], choice)),
  (text, place, choice) => replaceOne(text, WORD, place, () => nth(FRAGMENTS, choice)),
];

/** These mostly leave valid YAML, so that they get past the reader. */
const OF_STRUCTURE: Mutation[] = [
  (text, place, choice) => replaceOne(text, VALUE, place, () => nth(VALUES, choice)),
  (text, place, choice) => replaceOne(text, VALUE, place, () => nth(VALUES, choice)),
  (text, place, choice) => replaceOne(text, BLOCK, place, () => ` ${nth(VALUES, choice)}\n`),
  (text, place, choice) => replaceOne(text, WORD, place, () => nth(text.match(WORD) ?? [], choice)),
  (text, place, choice) => replaceOne(text, WORD, place, () => nth(['__proto__', 'constructor'], choice)),
  (text, place, choice) =>
    replaceOne(text, LINE, place, (line) => nth(['', line + line, ` ${line}`], choice)),
];

/** Any of 2^30 numbers. `fc.nat` would favour the ends of its range. */
export const choice = fc.noBias(fc.nat(2 ** 30));

function damageBy(mutations: readonly Mutation[]) {
  return fc
    .array(fc.tuple(fc.constantFrom(...mutations), choice, choice), { minLength: 1, maxLength: 3 })
    .map(
      (steps) => (text: string) => steps.reduce((old, [mutate, ...numbers]) => mutate(old, ...numbers), text),
    );
}

const lineDamage = damageBy(OF_CHARACTERS);
export const yamlDamage = fc.oneof(lineDamage, damageBy(OF_STRUCTURE), damageBy(OF_STRUCTURE));

export function damaged(texts: readonly string[], damage = lineDamage) {
  return fc.tuple(fc.constantFrom(...texts), damage).map(([text, apply]) => apply(text));
}
