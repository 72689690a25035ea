// Affine matrices of 12 numbers: the X, Y and Z axes, then the position.
"use strict";

const MATRIX_SIZE = 12;
const POSITION = 9;
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const moved = (from, along, by) => from.map((value, axis) => value + along[axis] * by);
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, at) => numbers.slice(3 * at, 3 * at + 3));
const axesOf = (m) => [0, 3, 6].map((at) => [m[at], m[at + 1], m[at + 2]]);

/** `weight` is 1 for a point, and 0 for a direction. */
function transformed(m, [x, y, z], weight = 1) {
  return [
    m[0] * x + m[3] * y + m[6] * z + m[9] * weight,
    m[1] * x + m[4] * y + m[7] * z + m[10] * weight,
    m[2] * x + m[5] * y + m[8] * z + m[11] * weight,
  ];
}

/** Applies `inner` first. */
function product(outer, inner) {
  const out = new Array(MATRIX_SIZE);
  for (let at = 0; at < MATRIX_SIZE; at += 3) {
    for (let row = 0; row < 3; row++) {
      out[at + row] =
        outer[row] * inner[at] +
        outer[3 + row] * inner[at + 1] +
        outer[6 + row] * inner[at + 2] +
        (at === POSITION ? outer[POSITION + row] : 0);
    }
  }
  return out;
}

/** Not finite under a zero scale. */
function inverse(m) {
  const [x, y, z] = axesOf(m);
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const volume = dot(x, rows[0]);
  const linear = [0, 1, 2].flatMap((axis) => rows.map((row) => row[axis] / volume));
  return [...linear, ...transformed([...linear, 0, 0, 0], [-m[9], -m[10], -m[11]])];
}

/** From the library's float32 matrices of 16 numbers. */
function unpackMatrices(buffer) {
  const floats = new Float32Array(buffer);
  return Array.from({ length: floats.length / 16 }, (_, number) =>
    [...floats.subarray(16 * number, 16 * number + 16)].filter((_, at) => at % 4 < 3),
  );
}

/** Bits 0, 1 and 2 of a corner's number choose the high side along X, Y and Z. */
function cornersOfBox(matrix, box) {
  return Array.from({ length: 8 }, (_, corner) =>
    transformed(matrix, [
      box[corner & 1 ? 3 : 0],
      box[corner & 2 ? 4 : 1],
      box[corner & 4 ? 5 : 2],
    ]),
  );
}

/** The lowest and the highest corner of the box around some points. */
function boxAround(points) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return { low, high };
}
