// Finds entities by name, component, tag or path. Case does not matter.
"use strict";

/** "Flock2.Bee[7]" as steps of { name, place }, with names still escaped. Null if it is no path. */
function readPath(query) {
  const step = /((?:\\.|[^.[\\])*)(?:\[(\d*)\]?)?(\.|$)/y;
  const steps = [];
  for (let found; (found = step.exec(query));) {
    steps.push({ name: found[1], place: Number(found[2]) });
    if (!found[3]) return steps;
  }
  return null;
}

/**
 * Returns the set of `matches` in the order of `rows`, and the `best` of them. A path may start at
 * any level, and its last name may be unfinished.
 */
function search(rows, text) {
  const query = text.toLowerCase();
  const steps = readPath(query)?.reverse();

  /** 0 for no match, 1 for an unfinished path, 2 for a whole one, and 3 if that is from the top. */
  const fitOfPath = (entity) => {
    let fit = 2;
    for (const [at, { name, place }] of steps.entries()) {
      const own = entity?.step.toLowerCase();
      if (!entity || (place && place !== entity.place)) return 0;
      if (own !== name && (at > 0 || place || !own.startsWith(name))) return 0;
      if (own !== name) fit = 1;
      entity = entity.parent;
    }
    return fit === 2 && !entity ? 3 : fit;
  };
  /** A whole name is better than a whole tag or component, and that than a part of any. */
  const fitOfWords = ({ description: about }) => {
    about.words ??= [about.name, ...about.components, ...(about.tags ?? []).map((tag) => `#${tag}`)]
      .join("\n")
      .toLowerCase();
    if (!about.words.includes(query)) return 0;
    const place = about.words.split("\n").indexOf(query);
    return place === 0 ? 2 : place > 0 ? 1.5 : 1;
  };

  const found = { matches: new Set(), best: undefined };
  let bestFit = 0;
  for (const entity of rows) {
    const fit = Math.max(steps ? fitOfPath(entity) : 0, fitOfWords(entity));
    if (fit > 0) found.matches.add(entity);
    if (fit > bestFit) [found.best, bestFit] = [entity, fit];
  }
  return found;
}
