// Plays back the frames that recorder.lua wrote; the format is described there.
//
// The state of a frame is, for each entity and channel, the place of its latest payload. Copies of
// that state are kept along the way, so that a seek replays only a little.
"use strict";

const Channel = { links: 0, local: 1, global: 4, matrix: 7, fields: 8, count: 9 };

class Recording {
  static PAYLOAD_BYTES = [16, 24, 16, 24, 24, 16, 24, 96, 4];
  static FLAG_BITS = 12;
  static NO_MATRIX = 1 << 9;
  static GLOBAL_IS_LOCAL = 1 << 10;
  static REMOVED = 1 << 11;
  static BYTES_BETWEEN_COPIES = 1e6;

  constructor({ descriptions, entityCount, frames }) {
    this.descriptions = descriptions;
    this.entityCount = entityCount;
    this.frames = frames.map(({ tick, time }) => ({ tick, time }));
    this.#decode(frames);
    this.places = new Int32Array(entityCount * Channel.count);
    this.#survey();
  }

  #decode(frames) {
    const parts = frames.map((frame) => atob(frame.bytes));
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let end = 0;
    parts.forEach((part, number) => {
      const start = end;
      for (let at = 0; at < part.length; at++) bytes[end++] = part.charCodeAt(at);
      Object.assign(this.frames[number], { start, end });
    });
    this.data = new DataView(bytes.buffer);
  }

  /** Plays everything once, to count the events and to keep the copies. */
  #survey() {
    const spacing = Math.max(Recording.BYTES_BETWEEN_COPIES, this.places.byteLength);
    let copied = -Infinity;
    let structure = 0;
    this.frames.forEach((frame, number) => {
      const { spawned, removed, relinked } = this.#apply(frame, this.places);
      if (relinked || removed) structure = number;
      Object.assign(frame, { spawned: number > 0 ? spawned : 0, removed, structure });
      if (frame.end - copied >= spacing) {
        frame.copy = this.places.slice();
        copied = frame.end;
      }
    });
    this.current = this.frames.length - 1;
  }

  #apply(frame, places) {
    const events = { spawned: 0, removed: 0, relinked: 0 };
    for (let at = frame.start; at < frame.end;) {
      const head = this.data.getUint32(at, true);
      const base = (head >>> Recording.FLAG_BITS) * Channel.count;
      at += 4;
      if (head & (1 << Channel.links)) events[places[base] ? "relinked" : "spawned"]++;
      for (let channel = 0; channel < Channel.count; channel++) {
        if (head & (1 << channel)) {
          places[base + channel] = at;
          at += Recording.PAYLOAD_BYTES[channel];
        }
      }
      if (head & Recording.GLOBAL_IS_LOCAL) {
        for (let part = 0; part < 3; part++) {
          places[base + Channel.global + part] = places[base + Channel.local + part];
        }
      }
      if (head & Recording.NO_MATRIX) places[base + Channel.matrix] = 0;
      if (head & Recording.REMOVED) {
        places[base] = 0;
        events.removed++;
      }
    }
    events.relinked += events.spawned;
    return events;
  }

  seek(wanted) {
    let from = wanted;
    while (from !== this.current && !this.frames[from].copy) from--;
    if (from !== this.current) this.places.set(this.frames[from].copy);
    while (from < wanted) this.#apply(this.frames[++from], this.places);
    this.current = wanted;
  }

  /** Where the entity is in each frame, or null where it is absent. */
  trailOf(index) {
    const places = new Int32Array(this.places.length);
    const base = index * Channel.count;
    return this.frames.map((frame) => {
      this.#apply(frame, places);
      return places[base] ? this.#doubles(places[base + Channel.global]) : null;
    });
  }

  #doubles(at) {
    return [0, 8, 16].map((offset) => this.data.getFloat64(at + offset, true));
  }

  #link(index, field) {
    return this.data.getInt32(this.places[index * Channel.count] + 4 * field, true);
  }

  exists(index) {
    return this.places[index * Channel.count] > 0;
  }

  parent(index) {
    return this.#link(index, 0);
  }

  previousSibling(index) {
    return this.#link(index, 1);
  }

  origin(index) {
    return this.#link(index, 2);
  }

  description(index) {
    return this.descriptions[this.#link(index, 3)];
  }

  /** For each component, names and values in turn. Undefined where they were left out. */
  fields(index) {
    const place = this.places[index * Channel.count + Channel.fields];
    return place ? this.descriptions[this.data.getInt32(place, true)] : undefined;
  }

  /** `channel` is Channel.local or Channel.global. */
  transform(index, channel) {
    const [position, rotation, scale] = this.places.subarray(index * Channel.count + channel);
    return {
      position: this.#doubles(position),
      rotation: [0, 4, 8, 12].map((offset) => this.data.getFloat32(rotation + offset, true)),
      scale: this.#doubles(scale),
    };
  }

  /** Writes the X, Y and Z axes as drawn, then the position: 12 numbers. */
  readMatrix(index, out, start) {
    const { data, places } = this;
    const base = index * Channel.count;
    const matrix = places[base + Channel.matrix];
    if (matrix) {
      for (let at = 0; at < 12; at++) out[start + at] = data.getFloat64(matrix + 8 * at, true);
      return;
    }
    const position = places[base + Channel.global];
    const rotation = places[base + Channel.global + 1];
    const scale = places[base + Channel.global + 2];
    const x = data.getFloat32(rotation, true);
    const y = data.getFloat32(rotation + 4, true);
    const z = data.getFloat32(rotation + 8, true);
    const w = data.getFloat32(rotation + 12, true);
    const sx = data.getFloat64(scale, true);
    const sy = data.getFloat64(scale + 8, true);
    const sz = data.getFloat64(scale + 16, true);
    out[start] = (1 - 2 * (y * y + z * z)) * sx;
    out[start + 1] = 2 * (x * y + z * w) * sx;
    out[start + 2] = 2 * (x * z - y * w) * sx;
    out[start + 3] = 2 * (x * y - z * w) * sy;
    out[start + 4] = (1 - 2 * (x * x + z * z)) * sy;
    out[start + 5] = 2 * (y * z + x * w) * sy;
    out[start + 6] = 2 * (x * z + y * w) * sz;
    out[start + 7] = 2 * (y * z - x * w) * sz;
    out[start + 8] = (1 - 2 * (x * x + y * y)) * sz;
    for (let at = 0; at < 3; at++) out[start + 9 + at] = data.getFloat64(position + 8 * at, true);
  }
}
