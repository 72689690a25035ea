// The rays and casts of the current tick: in the view, and in words.
"use strict";

const CAST_COLORS = { hit: themeColor("x"), miss: themeColor("miss") };
const NORMAL_PIXELS = 16;

/** How far a cast went. One with no limit that hit nothing leaves the view. */
function reachOf(camera, { from, distance, limit }) {
  return distance ?? limit ?? 4 * (camera.distance + Math.hypot(...subtract(from, camera.target)));
}

/** The ball or the collider that was cast, as it is at a point. */
function traceCastShape(pen, scene, { radius, shape }, point) {
  const entity = scene.find(shape);
  const collider = radius
    ? { shape: "sphere", center: [0, 0, 0], radius }
    : entity?.description.collider;
  const axes = radius ? IDENTITY : entity && scene.matrixOf(entity);
  if (collider) traceShape(pen, [...axes.slice(0, POSITION), ...point], collider);
}

/** A cast is solid as far as it went, and dotted from a hit to where it would have ended. */
function drawCast(pen, scene, cast, isChosen) {
  const { camera } = pen;
  const { from, direction, limit, hit, normal } = cast;
  const end = moved(from, direction, reachOf(camera, cast));
  const [start, stop] = [from, end].map((point) => camera.toView(point));
  const color = hit ? CAST_COLORS.hit : CAST_COLORS.miss;
  pen.stroke({ color, alpha: isChosen ? 1 : 0.75, width: isChosen ? 2.5 : 1 }, () => {
    pen.line(start, stop);
    if (hit || limit !== undefined) traceCastShape(pen, scene, cast, end);
    if (hit)
      pen.line(
        stop,
        moved(stop, camera.turnToView(normal), (NORMAL_PIXELS * stop[2]) / camera.focal),
      );
  });
  pen.dot(color, start, 2);
  if (hit) pen.dot(color, stop, 4, true);
  if (!hit || limit === undefined) return;
  pen.stroke({ color, alpha: 0.5, dash: [2, 4] }, () =>
    pen.line(stop, camera.toView(moved(from, direction, limit))),
  );
}

/** Whether the entity made the cast, was swept in it, or was hit by it. */
const involves = ({ caster, shape, hit }, id) => [caster, shape, hit?.id].includes(id);

function drawCasts(pen, scene, selected) {
  for (const cast of scene.recording.state.casts?.list ?? []) {
    drawCast(pen, scene, cast, Boolean(selected) && involves(cast, selected.id));
  }
}

/** Words and entities, as `Log` takes them. */
function castInWords(scene, cast) {
  const { call, hit, distance, limit, source, line } = cast;
  const caster = scene.find(cast.caster);
  const within = limit === undefined ? "" : ` within ${shortNumber(limit)}`;
  return {
    color: hit ? CAST_COLORS.hit : CAST_COLORS.miss,
    parts: [
      call,
      ...(caster ? [" by ", { id: caster.id, name: caster.label }] : []),
      ...(hit
        ? [" hit ", { id: hit.id, name: tracedName(hit) }, ` at ${shortNumber(distance)}`]
        : [` hit nothing${within}`]),
    ],
    detail: source && `${source}:${line}`,
  };
}
