// What a click in the view means. A "mark" is an entity with its place there: see viewport.js.
"use strict";

const ON_DOT = 6;
const NEAR_DOT = 14;
const SAME_DOT = 3;

/** Of dots that lie on each other, it is the one with a label, or else the highest in the tree. */
function dotAt(marks, labels, x, y, reach) {
  const distance = (mark) => Math.hypot(mark.x - x, mark.y - y);
  const near = marks.filter((mark) => distance(mark) < reach);
  const least = near.reduce((found, mark) => Math.min(found, distance(mark)), Infinity);
  const tied = near.filter((mark) => distance(mark) < least + SAME_DOT);
  const labelled = new Set(labels.map((label) => label.mark));
  const rank = (mark) => (labelled.has(mark) ? distance(mark) - reach : mark.entity.depth);
  return tied.sort((a, b) => rank(a) - rank(b) || distance(a) - distance(b))[0]?.entity;
}

function labelAt(labels, x, y) {
  const holds = ({ left, right, middle }) => x >= left && x <= right && Math.abs(y - middle) <= 7;
  return labels.find(holds)?.mark.entity;
}

/** The ray through a point of the view, as far as a depth of 1. */
const rayThrough = (camera, x, y) => [
  (x - camera.width / 2) / camera.focal,
  (camera.height / 2 - y) / camera.focal,
  1,
];

/** How deep in the view the ray through a point meets a box from outside, or Infinity. */
function depthOfBox(camera, corners, x, y) {
  const ray = rayThrough(camera, x, y);
  const depths = BOX_FACES.map(([first, second, , last]) => {
    const from = corners[first];
    const [u, v] = [subtract(corners[second], from), subtract(corners[last], from)];
    const normal = cross(u, v);
    const depth = dot(from, normal) / dot(ray, normal);
    const offset = moved(from, ray, -depth);
    const shares = [cross(v, offset), cross(offset, u)].map(
      (s) => dot(s, normal) / dot(normal, normal),
    );
    return shares.every((share) => share >= 0 && share <= 1) ? depth : Infinity;
  });
  const nearest = Math.min(...depths);
  return nearest > 0 ? nearest : Infinity;
}

/** The nearest of `entities` whose box, as `cornersOf` gives it, is under a point. */
function boxAt(camera, entities, cornersOf, x, y) {
  let [best, nearest] = [undefined, Infinity];
  for (const entity of entities) {
    const corners = cornersOf(entity).map((corner) => camera.toView(corner));
    const depth = corners.length > 0 ? depthOfBox(camera, corners, x, y) : Infinity;
    if (depth < nearest) [best, nearest] = [entity, depth];
  }
  return best;
}

/** Whether the ray through a point meets the entity's sphere or capsule. True for other shapes. */
function mayMeetRod(camera, scene, entity, x, y) {
  const { collider } = entity.description;
  if (collider.shape === "box" || collider.shape === "mesh") return true;
  const { ends, radius } = colliderRod(scene.matrixOf(entity), collider);
  const ray = rayThrough(camera, x, y);
  const across = (view) => moved(view, ray, -dot(view, ray) / dot(ray, ray));
  const [bottom, top] = ends.map((end) => across(camera.toView(end)));
  const along = subtract(top, bottom);
  const share = clamp(-dot(bottom, along) / dot(along, along) || 0, 0, 1);
  return Math.hypot(...moved(bottom, along, share)) <= radius;
}

/**
 * Chooses between `body`, whose mesh or bounds are under a point, and the colliders that are. The
 * view sees through a collider, so one gives way to a smaller thing inside it, but not behind it.
 * A mesh may fill little of its box, so `body` gives way to a smaller collider that reaches into
 * that box, and an invisible mesh gives way to anything smaller.
 */
function solidAt(camera, scene, body, colliders, x, y) {
  const measure = (entity, corners) => {
    const { low, high } = boxAround(corners);
    const depth = depthOfBox(
      camera,
      corners.map((corner) => camera.toView(corner)),
      x,
      y,
    );
    const middle = moved(low, subtract(high, low), 0.5);
    return { entity, low, high, middle, depth, size: Math.hypot(...subtract(high, low)) };
  };
  const holds = ({ entity, low, high, size }, inner) => {
    if (entity !== body && entity.description.collider.shape === "mesh") return inner.size < size;
    const [from, to] = entity === body ? [inner.low, inner.high] : [inner.middle, inner.middle];
    return inner.size < size && low.every((_, at) => to[at] > low[at] && from[at] < high[at]);
  };
  const cornersOf = (entity) =>
    entity.description.collider.shape === "mesh"
      ? scene.cornersOf(entity)
      : colliderCorners(scene, entity);
  const met = colliders
    .filter((entity) => entity !== body && cornersOf(entity).length > 0)
    .map((entity) => measure(entity, cornersOf(entity)))
    .filter(({ entity, depth }) => depth < Infinity && mayMeetRod(camera, scene, entity, x, y));
  const corners = body ? scene.cornersOf(body) : [];
  if (corners.length > 0) met.push(measure(body, corners));
  met.sort((a, b) => a.depth - b.depth);
  return met.reduce((best, next) => (holds(best, next) ? next : best), met[0])?.entity ?? body;
}
