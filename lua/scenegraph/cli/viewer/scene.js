// The hierarchy and the poses of one frame. Entities are in rows, depth first.
"use strict";

const MATRIX_SIZE = 12;
const POSITION = 9;

class Scene {
  #colors = new Map();

  constructor(recording) {
    this.recording = recording;
    this.rowOf = new Int32Array(recording.entityCount);
    this.show(0);
  }

  show(number) {
    const { recording } = this;
    recording.seek(number);
    if (this.structure !== recording.frames[number].structure) {
      this.structure = recording.frames[number].structure;
      this.#listRows();
      this.matrices = new Float64Array(this.rows.length * MATRIX_SIZE);
    }
    for (const { index, row } of this.rows) {
      recording.readMatrix(index, this.matrices, row * MATRIX_SIZE);
    }
  }

  #listRows() {
    const { recording } = this;
    const firstChild = new Map();
    const nextSibling = new Map();
    for (let index = 0; index < recording.entityCount; index++) {
      if (!recording.exists(index)) continue;
      const previous = recording.previousSibling(index);
      if (previous === NONE) firstChild.set(recording.parent(index), index);
      else nextSibling.set(previous, index);
    }

    this.rows = [];
    this.rowOf.fill(NONE);
    const pending = firstChild.has(NONE) ? [firstChild.get(NONE)] : [];
    while (pending.length > 0) {
      const index = pending.pop();
      this.#addRow(index);
      if (nextSibling.has(index)) pending.push(nextSibling.get(index));
      if (firstChild.has(index)) pending.push(firstChild.get(index));
    }
    for (const { parent, row } of this.rows.toReversed()) {
      if (parent) parent.end = Math.max(parent.end, this.rows[row].end);
    }
  }

  #addRow(index) {
    const { recording, rows } = this;
    const parent = this.find(recording.parent(index));
    const description = recording.description(index);
    this.rowOf[index] = rows.length;
    rows.push({
      index,
      row: rows.length,
      end: rows.length + 1, // the row after its subtree
      parent,
      depth: parent ? parent.depth + 1 : 0,
      origin: recording.origin(index),
      description,
      label: description.name || "(unnamed)",
      active: !description.disabled && (!parent || parent.active),
      color: parent ? parent.color : this.#colorOf(description.name),
    });
  }

  /** Namesakes share a colour, and keep it through the run. */
  #colorOf(name) {
    const colors = this.#colors;
    if (!colors.has(name)) colors.set(name, colors.size % TREE_COLORS.length);
    return colors.get(name);
  }

  /** The entity of that index, if it is in this frame. */
  find(index) {
    return index >= 0 ? this.rows[this.rowOf[index]] : undefined;
  }

  positionOf({ row }) {
    const at = row * MATRIX_SIZE + POSITION;
    return [this.matrices[at], this.matrices[at + 1], this.matrices[at + 2]];
  }

  /** A point of the entity's own space, in the world. */
  toWorld({ row }, x, y, z) {
    const m = this.matrices;
    const at = row * MATRIX_SIZE;
    return [
      m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9],
      m[at + 1] * x + m[at + 4] * y + m[at + 7] * z + m[at + 10],
      m[at + 2] * x + m[at + 5] * y + m[at + 8] * z + m[at + 11],
    ];
  }

  /** Bits 0, 1 and 2 of a corner's number choose the high side along X, Y and Z. */
  cornersOf(entity) {
    const box = entity.description.bounds;
    const corners = [];
    for (let corner = 0; box && corner < 8; corner++) {
      const [x, y, z] = [corner & 1 ? 3 : 0, corner & 2 ? 4 : 1, corner & 4 ? 5 : 2];
      corners.push(this.toWorld(entity, box[x], box[y], box[z]));
    }
    return corners;
  }

  /** The points that a view of these entities must hold. */
  extentOf(entities) {
    return entities
      .flatMap((entity) => [this.positionOf(entity), ...this.cornersOf(entity)])
      .filter((point) => point.every(Number.isFinite));
  }

  /** As `EntityPath` gives it. */
  pathOf(entity) {
    const { recording } = this;
    const steps = [];
    for (; entity; entity = entity.parent) {
      const { step } = entity.description;
      let place = 0;
      for (let other = entity.index; other !== NONE; other = recording.previousSibling(other)) {
        if (recording.description(other).step === step) place++;
      }
      steps.push(place > 1 || step === "" ? `${step}[${place}]` : step);
    }
    return steps.reverse().join(".");
  }
}
