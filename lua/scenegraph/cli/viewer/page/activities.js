// What is under way on an entity, in words. src/lua/inspect/activities.c lists it.
"use strict";

const inSeconds = (seconds) => `${Math.max(seconds, 0).toFixed(2)} s`;

/** Each gives a title, and then names and values in turn. `time` is the world's. */
const ACTIVITY_WORDS = {
  walk({ corners, goal, target, reaches, blocked }, scene) {
    const state = blocked ? "blocked" : reaches ? "on its way" : "cannot reach it";
    const to =
      scene.find(target)?.label ?? `(${goal.map((part) => shortNumber(part, 2)).join(", ")})`;
    return ["Walk", "To", to, "State", state, "Corners left", String(corners.length / 3)];
  },
  routine({ class: owner, step, calls, awaits, due }, _, time) {
    const awaited = awaits && `${awaits === "event" ? "an" : "a"} ${awaits}`;
    const wait = awaited ?? (due === undefined ? "the next tick" : inSeconds(due - time));
    return [`Routine of ${owner}`, "Step", step, "Waits for", wait, "Then", calls ?? "it ends"];
  },
  playback({ clip, layer, start, rate, length, weight, loops }, _, time) {
    const at = `${clamp(start + rate * time, 0, length).toFixed(2)} of ${inSeconds(length)}`;
    const title = `${clip || "A clip"} on layer ${layer}${loops ? ", looping" : ""}`;
    return [title, "Time", at, "Speed", shortNumber(rate), "Weight", shortNumber(weight)];
  },
  timer({ class: owner, calls, due, left, period }, _, time) {
    const wait =
      left === undefined ? ["Due in", inSeconds(due - time)] : ["Paused at", inSeconds(left)];
    const repeats = period ? ["Every", `${shortNumber(period)} s`] : [];
    return [`Timer of ${owner}`, "Calls", calls ?? "a function", ...wait, ...repeats];
  },
};

const MOST_MODELS_LISTED = 4;

/** Its own, and the playbacks of the nearest model at or above it, or else of those below it. */
function activitiesInWords(scene, entity) {
  const listOf = (owner) => scene.factsOf(owner).activities ?? [];
  const playbacksOf = (owner) => listOf(owner).filter(({ kind }) => kind === "playback");
  const plays = (owner) => playbacksOf(owner).length > 0;
  let above = entity;
  while (above && !plays(above)) above = above.parent;
  const models = above ? [above] : scene.rows.slice(entity.row, entity.end).filter(plays);
  const inWords = (activity) =>
    ACTIVITY_WORDS[activity.kind](activity, scene, scene.recording.current.time);
  const playedBy = (model) =>
    playbacksOf(model).map((playback) => [...inWords(playback), "Played by", model.label]);
  return [
    ...listOf(entity).map(inWords),
    ...(above === entity ? [] : models.slice(0, MOST_MODELS_LISTED).flatMap(playedBy)),
  ];
}
