// How one entity is drawn. A "mark" is an entity with its place in the view: see viewport.js.
"use strict";

const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => [corner, corner | bit]),
);
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
const FACE_SHADES = [0.6, 0.6, 1, 1, 0.35, 0.35];

/** One of the entity's axes as a unit direction in the view; zero under a zero scale. */
function axisInView(camera, scene, entity, axis) {
  const at = entity.row * MATRIX_SIZE + 3 * axis;
  const m = scene.matrices;
  const length = Math.hypot(m[at], m[at + 1], m[at + 2]) || 1;
  return camera.turnToView([m[at] / length, m[at + 1] / length, m[at + 2] / length]);
}

function drawAxes(pen, scene, marks, pixels, width) {
  const { camera } = pen;
  AXES.forEach(({ color }, axis) => {
    pen.stroke({ color, width, alpha: 0.95 }, () => {
      for (const { entity, view } of marks) {
        const length = (pixels * view[2]) / camera.focal;
        pen.line(view, moved(view, axisInView(camera, scene, entity, axis), length));
      }
    });
  });
}

function traceBox(pen, corners) {
  for (const [from, to] of BOX_EDGES) pen.line(corners[from], corners[to]);
}

function fillBox(pen, corners, color, alpha) {
  BOX_FACES.forEach((face, number) => {
    pen.fill(
      color,
      alpha * FACE_SHADES[number],
      face.map((corner) => corners[corner]),
    );
  });
}

/** A small pyramid that opens the way a camera looks. */
function traceCamera(pen, scene, { entity, view }) {
  const size = (11 * view[2]) / pen.camera.focal;
  const [x, y, z] = [0, 1, 2].map((axis) => axisInView(pen.camera, scene, entity, axis));
  const centre = moved(view, z, 2.4 * size * entity.description.camera);
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, up]) => moved(moved(centre, x, 1.3 * size * across), y, 0.8 * size * up));
  corners.forEach((corner, at) => {
    pen.line(view, corner);
    pen.line(corner, corners[(at + 1) % corners.length]);
  });
}

/** Rays around a light. */
function traceLight({ context }, { x, y }) {
  for (let ray = 0; ray < 8; ray++) {
    const [across, down] = [Math.cos((ray * Math.PI) / 4), Math.sin((ray * Math.PI) / 4)];
    context.moveTo(x + 6 * across, y + 6 * down);
    context.lineTo(x + 10 * across, y + 10 * down);
  }
}

/**
 * Writes the names that find room, and returns where. All but the chosen one's keep clear of the
 * other marks.
 */
function drawNames({ context }, marks, chosen, chosenColor) {
  const [longest, height, gap] = [32, 15, 10];
  const taken = [];
  Object.assign(context, { textAlign: "left", font: "11px system-ui, sans-serif", globalAlpha: 1 });
  Object.assign(context, { strokeStyle: "#10141ccc", lineWidth: 3, lineJoin: "round" });
  context.setLineDash([]);
  for (const mark of marks) {
    const words = shortWords(mark.entity.label, longest);
    const [left, middle] = [mark.x + 9, mark.y + 11];
    const right = left + context.measureText(words).width;
    const collides = (box) =>
      left < box.right + gap && right + gap > box.left && Math.abs(middle - box.middle) < height;
    const isCovered = ({ x, y }) =>
      x > left && x < right + gap && Math.abs(y - middle) < 0.6 * height;
    if (taken.some(collides) || (mark !== chosen && marks.some(isCovered))) continue;
    taken.push({ mark, left, right, middle });
    context.fillStyle = mark === chosen ? chosenColor : "#c3cbdc";
    context.strokeText(words, left, middle);
    context.fillText(words, left, middle);
  }
  return taken;
}
