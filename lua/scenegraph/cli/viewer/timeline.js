// Playing and scrubbing, over a chart of the spawns (up) and removals (down).
"use strict";

class Timeline {
  /** A tick that stands for hours, as in a solar system, plays as one of these. */
  static USUAL_TICK_SECONDS = 1 / 60;
  static LONGEST_REAL_TICK = 0.5;
  static THUMB_WIDTH = 4;

  current = 0;
  #playing = false;
  #tick = 0; // between two frames while it plays
  #lastTime = null;

  constructor(frames, onChange) {
    this.frames = frames;
    this.onChange = onChange;
    const last = frames.at(-1);
    this.lastTick = last.tick;
    const step = (last.time - frames[0].time) / last.tick;
    const isRealTime = step > 0 && step <= Timeline.LONGEST_REAL_TICK;
    this.tickSeconds = isRealTime ? step : Timeline.USUAL_TICK_SECONDS;

    const scrubber = byId("scrubber");
    scrubber.max = last.tick;
    for (const id of ["play", "scrubber", "speed"]) byId(id).disabled = last.tick === 0;
    scrubber.addEventListener("input", () => {
      this.#setPlaying(false);
      this.#goTo(scrubber.valueAsNumber);
    });
    scrubber.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.step(by);
    });
    byId("play").addEventListener("click", () => this.toggle());
    new ResizeObserver(() => this.#drawEvents()).observe(byId("track"));
    this.#describe();
  }

  toggle() {
    this.#setPlaying(!this.#playing && this.lastTick > 0);
    this.onChange();
  }

  /** Pauses on a neighbouring frame. */
  step(by) {
    this.#setPlaying(false);
    this.#goTo(this.frames[clamp(this.current + by, 0, this.frames.length - 1)].tick);
  }

  /** Call it once for each picture, with the time in milliseconds. */
  advance(time) {
    if (!this.#playing) return;
    const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, 0.25);
    this.#lastTime = time;
    const ticks = (seconds * Number(byId("speed").value)) / this.tickSeconds;
    this.#goTo((this.#tick + ticks) % (this.lastTick + 1));
  }

  #setPlaying(playing) {
    this.#playing = playing;
    this.#lastTime = null;
    byId("play").ariaLabel = playing ? "Pause" : "Play";
  }

  #goTo(tick) {
    this.#tick = tick;
    this.current = this.frames.findLastIndex((frame) => frame.tick <= tick);
    this.#describe();
    this.onChange();
  }

  #describe() {
    const { tick, time, spawned, removed } = this.frames[this.current];
    byId("scrubber").value = Math.floor(this.#tick);
    const seconds = time < 1e4 ? time.toFixed(2) : shortNumber(time, 0);
    byId("clock").textContent = `tick ${tick} / ${this.lastTick} · ${seconds} s`;
    byId("spawned").textContent = `+${spawned} spawned`;
    byId("removed").textContent = `−${removed} removed`;
    byId("spawned").style.opacity = spawned ? 1 : 0.45;
    byId("removed").style.opacity = removed ? 1 : 0.45;
  }

  #drawEvents() {
    const { context, width, height } = prepareCanvas(byId("events"));
    if (this.lastTick === 0) return;
    const middle = height / 2;
    const most = Math.max(...this.frames.map((frame) => Math.max(frame.spawned, frame.removed)), 1);
    const barHeight = (count) => (count ? 5 + (middle - 9) * Math.sqrt(count / most) : 0);
    const [kept, spawn, removal] = ["#4a5468", themeColor("y"), themeColor("x")];
    const isComplete = this.frames.length > this.lastTick;
    context.fillStyle = kept;
    if (isComplete) context.fillRect(1, middle - 1, width - 2, 2);
    for (const { tick, spawned, removed } of this.frames) {
      const x = 1 + (tick / this.lastTick) * (width - Timeline.THUMB_WIDTH);
      context.fillStyle = kept;
      context.fillRect(x, middle - 1, 2, 2);
      context.fillStyle = spawn;
      context.fillRect(x, middle - 1, 2, -barHeight(spawned));
      context.fillStyle = removal;
      context.fillRect(x, middle + 1, 2, barHeight(removed));
    }
  }
}
