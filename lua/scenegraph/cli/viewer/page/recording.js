// The frames of a run, and the state at any of them.
//
// A frame holds changes, so copies of the state are kept along the way, and a seek replays only a
// little. The oldest frame always has one. A live recording forgets up to the next copy at a time.
"use strict";

class Recording {
  static FRAMES_BETWEEN_COPIES = 120;
  static LEAST_BYTES_BETWEEN_COPIES = 5e5;
  static MOST_LIVE_FRAMES = 1800;
  static MOST_LIVE_BYTES = 48e6;

  /** Each has its `place` on the timeline: its tick, but that a live one moves on while paused. */
  frames = [];
  /** The frame that `state` is at. */
  current = null;
  state = new State();
  #newest = new State();
  #meshes = new MeshLibrary();
  #sinceCopy = { frames: Infinity, bytes: 0 };
  #structures = 0;
  #bytes = 0;
  #traced = { id: NONE };

  /** The frames that follow have these blobs before their own, and none of the earlier ones. */
  replaceBlobs(blobs) {
    this.#meshes = new MeshLibrary();
    this.#meshes.takeBlobs(blobs);
  }

  /** `size` is about how many bytes the frame takes. An id names an entity only within a `run`. */
  add(frame, size = frame.changes.length, run = 1) {
    const last = this.frames.at(-1);
    Object.assign(frame, { changes: fromBase64(frame.changes), run });
    this.#meshes.take(frame);
    if (this.#newest.apply(frame)) this.#structures++;
    const [spawned, removed, enabled, disabled] = frame.events;
    const place = last ? last.place + Math.max(frame.tick - last.tick, 1) : frame.tick;
    Object.assign(frame, { spawned, removed, enabled, disabled, place, size });
    frame.structure = this.#structures;
    frame.trail = this.#isTraced(frame) ? this.#newest.placeOf(this.#traced.id) : null;
    this.frames.push(frame);
    this.#keepCopy(frame);
    this.#bytes += frame.size;
  }

  #keepCopy(frame) {
    const since = this.#sinceCopy;
    const cost = this.#newest.numbers.byteLength;
    since.frames += 1;
    since.bytes += frame.size;
    const spacing = Math.max(Recording.LEAST_BYTES_BETWEEN_COPIES, cost / 2);
    if (since.frames < Recording.FRAMES_BETWEEN_COPIES && since.bytes < spacing) return;
    frame.copy = this.#newest.copy();
    frame.size += cost;
    this.#sinceCopy = { frames: 0, bytes: 0 };
  }

  /** Drops the oldest frames, down to the limits of a live page. */
  forget() {
    const { frames } = this;
    while (frames.length > Recording.MOST_LIVE_FRAMES || this.#bytes > Recording.MOST_LIVE_BYTES) {
      const next = frames.findIndex((frame, at) => at > 0 && frame.copy);
      if (next === NONE) return;
      for (const frame of frames.splice(0, next)) this.#bytes -= frame.size;
    }
  }

  seek(frame) {
    const { frames } = this;
    const wanted = frames.lastIndexOf(frame);
    let from = wanted;
    while (frames[from] !== this.current && !frames[from].copy) from--;
    if (frames[from] !== this.current) this.state = frames[from].copy.copy();
    while (from < wanted) this.state.apply(frames[++from]);
    this.current = frame;
  }

  #isTraced(frame) {
    return this.#traced.id !== NONE && this.#traced.run === frame.run;
  }

  /** Sets each frame's `trail` to where the entity of that id, in the current run, is. */
  trace(id) {
    const { run } = this.current;
    if (id === this.#traced.id && run === this.#traced.run) return;
    this.#traced = { id, run };
    const state = this.frames[0].copy.copy();
    this.frames.forEach((frame, number) => {
      if (id !== NONE && number > 0) state.apply(frame);
      frame.trail = this.#isTraced(frame) ? state.placeOf(id) : null;
    });
  }

  /** `channel` is Channel.local or Channel.global. */
  transform(index, channel) {
    return this.state.transform(index, channel);
  }
}
