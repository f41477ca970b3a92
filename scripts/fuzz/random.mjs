/** A small seeded generator, so that a seed names a tree for good. */
export function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) ^ 0x85ebca6b;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  const chance = (probability) => next() < probability;
  const pick = (choices) => choices[between(0, choices.length - 1)];
  return {
    between,
    chance,
    pick,
    maybe: (probability, make) => (chance(probability) ? make() : undefined),
    several: (low, high, make) => Array.from({ length: between(low, high) }, (_, i) => make(i)),
    subset: (choices, probability = 0.5) => choices.filter(() => chance(probability)),
  };
}
