// Meshes, as record/meshes.lua wrote them, and where their vertices go.
"use strict";

/** Turns the blob numbers in descriptions into arrays. Meshes that are alike share primitives. */
class MeshLibrary {
  static #ARRAYS = {
    positions: Float32Array,
    normals: Float32Array,
    uvs: Float32Array,
    colors: Float32Array,
    weights: Float32Array,
    joints: Uint16Array,
    indices: Uint32Array,
  };

  #blobs = [];
  #primitives = new Map();

  takeBlobs(blobs) {
    for (const text of blobs.splice(0)) this.#blobs.push(fromBase64(text));
  }

  take(frame) {
    this.takeBlobs(frame.blobs);
    for (const note of frame.notes) if (note?.mesh) note.mesh = this.#mesh(note.mesh);
  }

  #mesh({ primitives, instances, joints, skin, drawn }) {
    const matrices = (number) => unpackMatrices(this.#blobs[number]);
    const poses = joints && matrices(drawn);
    return {
      primitives: primitives.map((primitive) => this.#primitive(primitive)),
      instances: instances === undefined ? null : matrices(instances),
      joints,
      binds: joints && matrices(skin).map((matrix, at) => product(inverse(poses[at]), matrix)),
    };
  }

  #primitive(outline) {
    const key = JSON.stringify(outline);
    if (!this.#primitives.has(key)) {
      const targets = outline.targets.map((target) => this.#arrays(target));
      const image = this.#blobs[outline.image];
      this.#primitives.set(key, { ...outline, ...this.#arrays(outline), targets, image });
    }
    return this.#primitives.get(key);
  }

  #arrays(outline) {
    const present = Object.entries(MeshLibrary.#ARRAYS).filter(([name]) => name in outline);
    return Object.fromEntries(
      present.map(([name, Type]) => [name, new Type(this.#blobs[outline[name]])]),
    );
  }
}

/** A primitive's "positions" or "normals" under these morph weights. */
function morphed(primitive, name, weights) {
  const result = primitive[name].slice();
  primitive.targets.forEach(({ [name]: offsets }, target) => {
    if (!offsets || !weights[target]) return;
    for (let at = 0; at < result.length; at++) result[at] += weights[target] * offsets[at];
  });
  return result;
}

/** Some of a primitive's vertices, morphed, and skinned if there are `skin` matrices. */
function sampleVertices(primitive, weights, skin, most) {
  const { positions, targets, joints } = primitive;
  const count = positions.length / 3;
  const points = [];
  for (let vertex = 0; vertex < count; vertex += Math.ceil(count / most)) {
    const read = (array) => array.subarray(3 * vertex, 3 * vertex + 3);
    let point = [...read(positions)];
    targets.forEach((target, at) => {
      if (target.positions) point = moved(point, read(target.positions), weights?.[at] ?? 0);
    });
    let skinned = [0, 0, 0];
    for (let at = 4 * vertex; skin && joints && at < 4 * vertex + 4; at++) {
      const matrix = skin[joints[at]] ?? IDENTITY;
      skinned = moved(skinned, transformed(matrix, point), primitive.weights[at]);
    }
    points.push(skin && joints ? skinned : point);
  }
  return points;
}
