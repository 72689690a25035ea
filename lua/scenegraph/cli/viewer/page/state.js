// All that is known of each entity at one frame, by index. record/flags.lua describes the format.
"use strict";

/** Where each transform starts among an entity's numbers. */
const Channel = { local: 0, global: 10 };

const Flag = {
  GONE: 0x8000,
  NEW: 0x4000,
  ID: 0x2000,
  LINKS: 0x1000,
  DESCRIPTION: 0x800,
  FIELDS: 0x400,
  STATUS: 0x200,
  MATRIX: 0x100,
  ROUGH: 0x80,
  GLOBAL_IS_LOCAL: 0x8,
};

class State {
  static #ROUGH = 20;
  static #SIZE = 21;
  static #IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0];
  static #FACTS = 0xff00;
  static #STRUCTURE = Flag.GONE | Flag.LINKS | Flag.DESCRIPTION;

  numbers = new Float64Array(0);
  /**
   * { id, parent, previous, description, fields, weights, activities, matrix }. Like `casts` and
   * `ground`, each is replaced and never edited.
   */
  facts = [];
  casts = null;
  ground = Ground.NONE;

  copy() {
    const arrays = { numbers: this.numbers.slice(), facts: this.facts.slice() };
    return Object.assign(new State(), this, arrays);
  }

  /** Returns whether the hierarchy or a description changed. */
  apply(frame) {
    const changes = new Changes(frame.changes);
    const context = { changes, notes: frame.notes, id: 0 };
    let all = 0;
    if (frame.whole) [this.facts, this.casts, this.ground] = [[], null, Ground.NONE];
    if (frame.casts !== undefined) this.casts = frame.casts;
    if (frame.ground) this.ground = this.ground.after(frame.ground);
    while (!changes.done) {
      const [flags, first, count] = [changes.short(), changes.short(), changes.short()];
      this.#reserve(first + count);
      all |= flags;
      for (let index = first; index < first + count; index++)
        this.#applyRecord(index, flags, context);
    }
    return frame.whole || (all & State.#STRUCTURE) !== 0;
  }

  #reserve(count) {
    if (count * State.#SIZE <= this.numbers.length) return;
    const larger = new Float64Array(Math.ceil(1.25 * count) * State.#SIZE);
    larger.set(this.numbers);
    this.numbers = larger;
  }

  #applyRecord(index, flags, context) {
    const { numbers } = this;
    const { changes } = context;
    const at = index * State.#SIZE;
    if (flags & State.#FACTS) this.#applyFacts(index, flags, context);
    if (flags & Flag.NEW) numbers.set(State.#IDENTITY, at);
    const isRough = (flags & Flag.ROUGH) !== 0;
    if (flags & 0x7f) numbers[at + State.#ROUGH] = isRough;
    this.#readPose(changes, at + Channel.local, flags, isRough);
    this.#readPose(changes, at + Channel.global, flags >> 4, isRough);
    if (flags & Flag.GLOBAL_IS_LOCAL) {
      for (let part = 0; part < 10; part++)
        numbers[at + Channel.global + part] = numbers[at + part];
    }
    if (flags & Flag.MATRIX) State.#readMatrix(changes, this.facts[index]);
  }

  static #readMatrix(changes, facts) {
    facts.matrix = changes.byte() && (facts.matrix || new Float64Array(MATRIX_SIZE)).slice();
    for (let at = 0; facts.matrix && at < MATRIX_SIZE; at += 3)
      changes.exactly(facts.matrix, at, false);
  }

  #applyFacts(index, flags, context) {
    const { changes, notes } = context;
    const link = (other) => (other === index ? NONE : other);
    if (flags & Flag.NEW) context.id = flags & Flag.ID ? changes.double() : context.id + 1;
    const facts = flags & Flag.NEW ? { id: context.id } : { ...this.facts[index] };
    if (flags & Flag.LINKS) {
      facts.parent = link(changes.short());
      facts.previous = link(changes.short());
    }
    if (flags & Flag.DESCRIPTION) facts.description = notes[changes.short()];
    if (flags & Flag.FIELDS) facts.fields = notes[changes.short()];
    if (flags & Flag.STATUS) {
      ({ weights: facts.weights, activities: facts.activities } = notes[changes.short()]);
    }
    this.facts[index] = flags & Flag.GONE ? undefined : facts;
  }

  #readPose(changes, at, parts, isRough) {
    const { numbers } = this;
    if (parts & 1) this.#readVector(changes, at, isRough);
    if (parts & 2 && isRough) changes.turn(numbers, at + 3);
    else if (parts & 2) changes.exactly(numbers, at + 3, true);
    if (parts & 4) this.#readVector(changes, at + 7, isRough);
  }

  #readVector(changes, at, isRough) {
    if (isRough) changes.step(this.numbers, at);
    else changes.exactly(this.numbers, at, false);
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
