import { anchored, FLOW, INLINE, inline } from './spell.mjs';

const PAIRS = /labels$|annotations$|^pairs$/i;

const UNIQUE = /^(kind|name|path|op|labels|options)$|\[\]$/;

const isMap = (value) => typeof value === 'object' && !Array.isArray(value) && !(FLOW in value);

/** The document with some values replaced by aliases of earlier ones, and some keys moved below `<<`. */
export function withAnchors(random, document) {
  const { chance, pick } = random;
  const earlier = new Map();
  let anchors = 0;

  function aliasOf(place) {
    if (!place.name) {
      place.name = `n${anchors++}`;
      place.parent[place.key] = anchored(place.name, place.parent[place.key]);
    }
    return `*${place.name}`;
  }

  function visit(parent, key, role) {
    const value = parent[key];
    if (value === undefined || value === '') return;
    if (typeof value === 'object' && INLINE in value) {
      parent[key] = inline(withAnchors(random, value[INLINE]));
      return;
    }
    const like = earlier.get(role);
    if (like && !UNIQUE.test(role) && chance(0.15)) {
      parent[key] = aliasOf(like);
      return;
    }
    if (Array.isArray(value)) value.forEach((_, i) => visit(value, i, `${role}[]`));
    else if (isMap(value)) parent[key] = visitMap(value, like?.isMap ? like : undefined);
    if (key !== '<<') earlier.set(role, { parent, key, isMap: isMap(value) });
  }

  function visitMap(original, like) {
    const entries = Object.entries(original);
    const place = random.between(0, entries.length);
    if (like && chance(0.5)) {
      const alias = aliasOf(like);
      entries.splice(place, 0, ['<<', pick([alias, alias, [alias]])]);
    } else if (chance(0.06)) {
      entries.splice(place, 0, ['<<', Object.fromEntries(entries.splice(place, 2))]);
    }
    const map = Object.fromEntries(entries);
    for (const key of Object.keys(map))
      if (key !== '<<') visit(map, key, PAIRS.test(key) && !Array.isArray(map[key]) ? 'pairs' : key);
    return map;
  }

  const holder = [structuredClone(document)];
  visit(holder, 0, 'document');
  return holder[0];
}
