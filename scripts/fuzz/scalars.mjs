import { flow } from './spell.mjs';

const TYPED = [
  ...[
    '1',
    '0',
    '-3',
    '007',
    '0644',
    '0o17',
    '0x1F',
    '0b11',
    '1_000',
    '+1',
    '089',
    '9007199254740993',
    '18446744073709551615',
    '1000000',
  ],
  ...[
    '1.0',
    '1.10',
    '.5',
    '5.',
    '123e4',
    '-0.0',
    '1e-7',
    '1234567.5',
    '1e21',
    '1e400',
    '1:30',
    '22:80',
    '1.2.3',
  ],
  ...['true', 'True', 'FALSE', 'yes', 'No', 'on', 'y', 'null', '~', '', '', 'NULL', 'nULL'],
  ...[
    '2024-1-2',
    '2024-01-02 03:04:05',
    '2024-01-02T03:04:05.100+00:00',
    '2024-01-02T03:04:05',
    '2024-02-30',
  ],
];

const WORDS = [
  'a',
  'web',
  'x-y',
  'a:b',
  'a#b',
  'é',
  '日本',
  '=',
  '$(V0)',
  'x$(V1)$$',
  'k/v',
  '<b>&',
  'it is',
  'a.b',
];

const FRAGMENTS = [
  ...WORDS,
  ...[
    ' ',
    ' ',
    '  ',
    '\n',
    '\n',
    '\n\n',
    '\n ',
    'x\t',
    ': ',
    ' #',
    '- ',
    '-',
    '?',
    '---',
    '...',
    '"',
    "'",
    '\\',
    '[',
    '{',
    '*',
    '!',
    '%',
    '@',
    '😀',
  ],
  ...[
    '\r',
    '\u00a0',
    '\u2028',
    '\u0001',
    'some ordinary words that fill a good part of a line ',
    'w'.repeat(50),
  ],
];

const KEYS = [
  'a',
  'b',
  'B',
  'a1',
  'a2',
  'a10',
  'a01',
  '_x',
  'x.y',
  'x/y',
  '"5"',
  '"yes"',
  'on',
  'é',
  '"a b"',
  `k${'e'.repeat(130)}y`,
];

const quoted = (text) => JSON.stringify(text).replaceAll('\u2028', '\\L');

export function awkwardScalar(random) {
  const text = () => random.several(1, 7, () => random.pick(FRAGMENTS)).join('');
  const line = () =>
    random.pick(['', '', 'one', 'two words', '  indented', 'trailing ', '# no comment', 'a: b', '😀']);
  return random.pick([
    () => random.pick(TYPED),
    () => random.pick(TYPED),
    () => random.pick(WORDS),
    () => random.pick(WORDS),
    () => `'${random.pick([...TYPED, ...WORDS])}'`,
    () => quoted(random.pick(TYPED)),
    () => quoted(text()),
    () =>
      `${random.pick(['|', '>'])}2${random.pick(['', '', '-', '+'])}\n${random.several(1, 5, line).join('\n')}`,
  ])();
}

export function stringScalar(random) {
  return quoted(random.pick([...TYPED.slice(0, 30), ...WORDS, ...WORDS]));
}

export function awkwardMap(random, depth = 2) {
  const map = Object.fromEntries(
    random.several(0, 4, () => [random.pick(KEYS), awkwardValue(random, depth - 1)]),
  );
  return random.chance(0.15) ? flow(map) : map;
}

export function awkwardValue(random, depth = 2) {
  if (depth <= 0 || random.chance(0.7)) return awkwardScalar(random);
  return random.chance(0.5)
    ? awkwardMap(random, depth)
    : random.several(0, 3, () => awkwardValue(random, depth - 1));
}
