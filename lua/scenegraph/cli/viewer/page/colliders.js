// Colliders as wire shapes, by the rules that queries use.
"use strict";

const CIRCLE_STEPS = 32;

/** A sphere or a capsule in the world: two centres and a radius. */
function colliderRod(matrix, { shape, center, radius, height }) {
  const [x, y, z] = axesOf(matrix).map((axis) => Math.hypot(...axis));
  const half = shape === "capsule" ? Math.max(height / 2 - radius, 0) : 0;
  const ends = [-half, half].map((up) => transformed(matrix, moved(center, [0, 1, 0], up)));
  return { ends, radius: radius * Math.max(x, z, shape === "sphere" ? y : 0) };
}

/** The corners of a box that holds a box, a sphere or a capsule. */
function shapeCorners(matrix, collider) {
  if (collider.shape === "box") {
    const sides = [-0.5, 0.5].flatMap((by) => moved(collider.center, collider.size, by));
    return cornersOfBox(matrix, sides);
  }
  const { ends, radius } = colliderRod(matrix, collider);
  const { low, high } = boxAround(ends);
  return cornersOfBox(IDENTITY, [
    ...moved(low, [1, 1, 1], -radius),
    ...moved(high, [1, 1, 1], radius),
  ]);
}

/** The same for the entity's collider; none if that is its mesh. */
function colliderCorners(scene, entity) {
  const { collider } = entity.description;
  return collider && collider.shape !== "mesh"
    ? shapeCorners(scene.matrixOf(entity), collider)
    : [];
}

/** Whether its collider is its mesh's triangles, which the renderer draws. */
function collidesByTriangles(scene, entity) {
  const { collider, mesh } = entity.description;
  return collider?.shape === "mesh" && mesh && !mesh.joints && !scene.factsOf(entity).weights;
}

function traceArc(pen, centre, radius, first, second, turns) {
  const pointAt = (step) => {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    return moved(moved(centre, first, radius * Math.cos(angle)), second, radius * Math.sin(angle));
  };
  for (let step = 0; step < turns * CIRCLE_STEPS; step++)
    pen.line(pointAt(step), pointAt(step + 1));
}

function traceRod(pen, matrix, collider) {
  const { camera } = pen;
  const unit = (v) => Math.hypot(...v) > 0 && v.map((part) => part / Math.hypot(...v));
  const { ends, radius } = colliderRod(matrix, collider);
  const [x, y] = axesOf(matrix).map((axis) => camera.turnToView(axis));
  const up = unit(y) || [0, 1, 0];
  const ahead = unit(cross(x, up)) || unit(cross([1, 0, 0], up)) || [0, 0, 1];
  const side = cross(up, ahead);
  const [bottom, top] = ends.map((end) => camera.toView(end));
  for (const end of [bottom, top]) traceArc(pen, end, radius, side, ahead, 1);
  for (const across of [side, ahead]) {
    traceArc(pen, top, radius, across, up, 0.5);
    traceArc(pen, bottom, -radius, across, up, 0.5);
    for (const by of [-radius, radius]) pen.line(moved(bottom, across, by), moved(top, across, by));
  }
}

function traceShape(pen, matrix, collider) {
  if (collider.shape !== "box") return traceRod(pen, matrix, collider);
  traceBox(
    pen,
    shapeCorners(matrix, collider).map((corner) => pen.camera.toView(corner)),
  );
}

function traceCollider(pen, scene, entity) {
  const { collider } = entity.description;
  if (collider.shape !== "mesh") return traceShape(pen, scene.matrixOf(entity), collider);
  const corners = scene.cornersOf(entity).map((corner) => pen.camera.toView(corner));
  if (corners.length > 0) traceBox(pen, corners);
}
