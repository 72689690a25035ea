// All that is known of each entity at one frame, by index. record/flags.lua describes the format.
"use strict";

/** Where each transform starts among an entity's numbers. */
const Channel = { local: 0, global: 10 };

const Flag = {
  GONE: 0x4000,
  NEW: 0x2000,
  LINKS: 0x1000,
  DESCRIPTION: 0x800,
  FIELDS: 0x400,
  WEIGHTS: 0x200,
  MATRIX: 0x100,
  ROUGH: 0x80,
  GLOBAL_IS_LOCAL: 0x8,
};

class State {
  static #ROUGH = 20;
  static #SIZE = 21;
  static #IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0];
  static #FACTS = 0x7f00;
  static #STRUCTURE = Flag.GONE | Flag.LINKS | Flag.DESCRIPTION;

  numbers = new Float64Array(0);
  /** { id, parent, previous, description, fields, weights, matrix }. Replaced, never edited. */
  facts = [];

  copy() {
    return Object.assign(new State(), { numbers: this.numbers.slice(), facts: this.facts.slice() });
  }

  /** Returns whether the hierarchy or a description changed. */
  apply(frame) {
    const digits = new Digits(frame.changes);
    const context = { digits, notes: frame.notes, id: 0 };
    let [index, all] = [0, 0];
    if (frame.first) this.facts = [];
    while (!digits.done) {
      const flags = digits.whole();
      index += digits.signed();
      const end = index + digits.whole();
      this.#reserve(end);
      all |= flags;
      for (; index < end; index++) this.#applyRecord(index, flags, context);
    }
    return frame.first || (all & State.#STRUCTURE) !== 0;
  }

  #reserve(count) {
    if (count * State.#SIZE <= this.numbers.length) return;
    const larger = new Float64Array(Math.ceil(1.25 * count) * State.#SIZE);
    larger.set(this.numbers);
    this.numbers = larger;
  }

  #applyRecord(index, flags, context) {
    const { numbers } = this;
    const { digits } = context;
    const at = index * State.#SIZE;
    if (flags & State.#FACTS) this.#applyFacts(index, flags, context);
    if (flags & Flag.NEW) numbers.set(State.#IDENTITY, at);
    const isRough = (flags & Flag.ROUGH) !== 0;
    if (flags & 0x7f) numbers[at + State.#ROUGH] = isRough;
    this.#readPose(digits, at + Channel.local, flags, isRough);
    this.#readPose(digits, at + Channel.global, flags >> 4, isRough);
    if (flags & Flag.GLOBAL_IS_LOCAL) {
      for (let part = 0; part < 10; part++)
        numbers[at + Channel.global + part] = numbers[at + part];
    }
    if (flags & Flag.MATRIX) {
      const isPresent = digits.whole();
      this.facts[index].matrix = isPresent && Array.from({ length: 12 }, () => digits.double());
    }
  }

  #applyFacts(index, flags, context) {
    const { digits, notes } = context;
    const link = (distance) => (distance ? index + distance : NONE);
    const facts =
      flags & Flag.NEW ? { id: (context.id += digits.signed()) } : { ...this.facts[index] };
    if (flags & Flag.LINKS) {
      facts.parent = link(digits.signed());
      facts.previous = link(digits.signed());
    }
    if (flags & Flag.DESCRIPTION) facts.description = notes[digits.whole()];
    if (flags & Flag.FIELDS) facts.fields = notes[digits.whole()];
    if (flags & Flag.WEIGHTS) facts.weights = notes[digits.whole()];
    this.facts[index] = flags & Flag.GONE ? undefined : facts;
  }

  #readPose(digits, at, parts, isRough) {
    const { numbers } = this;
    if (parts & 1) this.#readVector(digits, at, isRough);
    if (parts & 2 && isRough) digits.turn(numbers, at + 3);
    else if (parts & 2) for (let part = 3; part < 7; part++) numbers[at + part] = digits.single();
    if (parts & 4) this.#readVector(digits, at + 7, isRough);
  }

  #readVector(digits, at, isRough) {
    if (isRough) digits.step(this.numbers, at);
    else for (let axis = 0; axis < 3; axis++) this.numbers[at + axis] = digits.double();
  }

  isRough(index) {
    return this.numbers[index * State.#SIZE + State.#ROUGH] > 0;
  }

  transform(index, channel) {
    const at = index * State.#SIZE + channel;
    const part = (from, to) => [...this.numbers.subarray(at + from, at + to)];
    return { position: part(0, 3), rotation: part(3, 7), scale: part(7, 10) };
  }

  /** Where the entity of that id is, unless it is absent or parked. */
  placeOf(id) {
    const index = this.facts.findIndex((facts) => facts?.id === id);
    for (let above = this.facts[index]; above; above = this.facts[above.parent]) {
      if (above.description.disabled) return null;
    }
    return index === NONE ? null : this.transform(index, Channel.global).position;
  }

  /** Writes the X, Y and Z axes as drawn, then the position: 12 numbers. */
  readMatrix(index, out, start) {
    const { matrix } = this.facts[index];
    if (matrix) return out.set(matrix, start);
    const n = this.numbers;
    const at = index * State.#SIZE + Channel.global;
    const x = n[at + 3];
    const y = n[at + 4];
    const z = n[at + 5];
    const w = n[at + 6];
    out[start] = (1 - 2 * (y * y + z * z)) * n[at + 7];
    out[start + 1] = 2 * (x * y + z * w) * n[at + 7];
    out[start + 2] = 2 * (x * z - y * w) * n[at + 7];
    out[start + 3] = 2 * (x * y - z * w) * n[at + 8];
    out[start + 4] = (1 - 2 * (x * x + z * z)) * n[at + 8];
    out[start + 5] = 2 * (y * z + x * w) * n[at + 8];
    out[start + 6] = 2 * (x * z + y * w) * n[at + 9];
    out[start + 7] = 2 * (y * z - x * w) * n[at + 9];
    out[start + 8] = (1 - 2 * (x * x + y * y)) * n[at + 9];
    for (let axis = 0; axis < 3; axis++) out[start + 9 + axis] = n[at + axis];
  }
}
