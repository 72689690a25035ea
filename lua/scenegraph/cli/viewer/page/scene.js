// The hierarchy and the poses of one frame. Entities are in rows, depth first.
//
// An entity's `index` is good for one frame, and its `id` for the whole run.
"use strict";

class Scene {
  static MOST_SAMPLES = 20e3;

  #colors = new Map();
  #byIndex = [];
  #byId = new Map();

  constructor(recording) {
    this.recording = recording;
    this.show(recording.frames[0]);
  }

  show(frame) {
    this.recording.seek(frame);
    const { state } = this.recording;
    if (this.structure !== frame.structure) {
      this.structure = frame.structure;
      this.#listRows(state.facts);
      this.matrices = new Float64Array(this.rows.length * MATRIX_SIZE);
    }
    for (const { index, row } of this.rows)
      state.readMatrix(index, this.matrices, row * MATRIX_SIZE);
  }

  #listRows(facts) {
    const firstChild = new Map();
    const nextSibling = new Map();
    facts.forEach((fact, index) => {
      if (fact?.previous === NONE) firstChild.set(fact.parent, index);
      else if (fact) nextSibling.set(fact.previous, index);
    });

    [this.rows, this.#byIndex, this.#byId] = [[], [], new Map()];
    const pending = firstChild.has(NONE) ? [firstChild.get(NONE)] : [];
    const namesakes = new Map();
    while (pending.length > 0) {
      const index = pending.pop();
      const entity = this.#addRow(index, facts[index]);
      const key = `${facts[index].parent} ${entity.step}`;
      namesakes.set(key, (entity.place = (namesakes.get(key) ?? 0) + 1));
      if (nextSibling.has(index)) pending.push(nextSibling.get(index));
      if (firstChild.has(index)) pending.push(firstChild.get(index));
    }
    for (const { parent, end } of this.rows.toReversed()) {
      if (parent) parent.end = Math.max(parent.end, end);
    }
  }

  #addRow(index, { id, parent: above, description }) {
    const { rows } = this;
    const parent = this.#byIndex[above];
    const entity = {
      id,
      index,
      row: rows.length,
      end: rows.length + 1, // the row after its subtree
      parent,
      depth: parent ? parent.depth + 1 : 0,
      description,
      label: description.name || "(unnamed)",
      step: description.step ?? description.name,
      place: 1, // among the siblings of its name
      active: !description.disabled && (!parent || parent.active),
      color: parent ? parent.color : this.#colorOf(description.name),
    };
    rows.push(entity);
    this.#byIndex[index] = entity;
    this.#byId.set(id, entity);
    return entity;
  }

  /** Namesakes share a colour, and keep it through the run. */
  #colorOf(name) {
    const colors = this.#colors;
    if (colors.size > 1e5) colors.clear(); // a live scene may make up names for ever
    if (!colors.has(name)) colors.set(name, colors.size % TREE_COLORS.length);
    return colors.get(name);
  }

  /** The entity of that id, if it is in this frame. */
  find(id) {
    return this.#byId.get(id);
  }

  factsOf({ index }) {
    return this.recording.state.facts[index];
  }

  matrixOf({ row }) {
    return this.matrices.subarray(row * MATRIX_SIZE, (row + 1) * MATRIX_SIZE);
  }

  positionOf({ row }) {
    const at = row * MATRIX_SIZE + POSITION;
    return [this.matrices[at], this.matrices[at + 1], this.matrices[at + 2]];
  }

  /** What a camera follows. A skinned mesh goes where its joints do. */
  anchorOf(entity) {
    return this.positionOf(this.find(entity.description.mesh?.joints?.[0]) ?? entity);
  }

  /** Whether its mesh is drawn other than within its bounds. */
  isDeformed(entity) {
    const { mesh } = entity.description;
    return Boolean(mesh && (mesh.joints || mesh.instances || this.factsOf(entity).weights));
  }

  /** Of the box around its mesh. */
  cornersOf(entity) {
    const box = entity.description.bounds;
    if (!this.isDeformed(entity)) return box ? cornersOfBox(this.matrixOf(entity), box) : [];
    const { low, high } = boxAround(this.outlineOf(entity, 200));
    return cornersOfBox(IDENTITY, [...low, ...high]);
  }

  /** The matrices that take its vertices to the world. Undefined if a joint is not shown. */
  skinOf({ description: { mesh } }) {
    const joints = mesh.joints?.map((id) => this.find(id));
    if (!joints?.every(Boolean)) return undefined;
    return joints.map((joint, at) => product(this.matrixOf(joint), mesh.binds[at]));
  }

  /** Where an unskinned mesh is drawn: once, or for each GPU instance. */
  placesOf(entity) {
    const matrix = this.matrixOf(entity);
    return entity.description.mesh?.instances?.map((inner) => product(matrix, inner)) ?? [matrix];
  }

  /** Points that outline its mesh as it is drawn; about `most` of them, if it is deformed. */
  outlineOf(entity, most) {
    const { mesh, bounds } = entity.description;
    const { weights } = this.factsOf(entity);
    const skin = mesh && this.skinOf(entity);
    const sample = () =>
      mesh.primitives.flatMap((part) => sampleVertices(part, weights, skin, most));
    if (skin) return sample();
    const points =
      mesh && (weights || !bounds) ? sample() : bounds && cornersOfBox(IDENTITY, bounds);
    return this.placesOf(entity).flatMap((m) => (points ?? []).map((p) => transformed(m, p)));
  }

  /** The points that a view of these entities must hold. */
  extentOf(entities) {
    const most = clamp(Scene.MOST_SAMPLES / entities.length, 8, 600);
    return entities
      .flatMap((entity) => [
        this.positionOf(entity),
        ...this.outlineOf(entity, most),
        ...colliderCorners(this, entity),
      ])
      .filter((point) => point.every(Number.isFinite));
  }

  /** The entity that has that path, as `pathOf` gives it. */
  findPath(path) {
    const mayBe = ({ step }) => path.includes(step);
    return this.rows.find((entity) => mayBe(entity) && this.pathOf(entity) === path);
  }

  /** As `EntityPath` gives it. */
  pathOf(entity) {
    const steps = [];
    for (; entity; entity = entity.parent) {
      const { step, place } = entity;
      steps.push(place > 1 || step === "" ? `${step}[${place}]` : step);
    }
    return steps.reverse().join(".");
  }
}
