// Playing and scrubbing, over a chart of what came (up) and went (down), and of marks.
//
// On a live page, playing at the newest frame is the scene running, and all else holds it.
"use strict";

class Timeline {
  /** A tick that stands for hours, as in a solar system, plays as one of these. */
  static USUAL_TICK_SECONDS = 1 / 60;
  static LONGEST_REAL_TICK = 0.5;
  static THUMB_WIDTH = 4;
  /** Each is a count in a frame and an element of the readout. */
  static EVENTS = [
    { name: "spawned", sign: "+", side: -1, color: themeColor("y") },
    { name: "enabled", sign: "+", side: -1, color: themeColor("z") },
    { name: "removed", sign: "−", side: 1, color: themeColor("x") },
    { name: "disabled", sign: "−", side: 1, color: themeColor("off") },
  ];

  /** Each is a member of a frame, and a layer. */
  static MARKS = [
    { name: "overlaps", color: themeColor("collider") },
    { name: "errors", color: themeColor("x") },
  ];

  #playing = false;
  #place = 0; // between two frames while it plays
  #lastTime = null;
  /** Live: it moves on to each frame that comes. */
  #isAtNewest;

  /** `frames` grow at the end and lose their start if there is a `link`. */
  constructor(frames, link, onChange) {
    Object.assign(this, { frames, link, onChange });
    this.#isAtNewest = Boolean(link);
    const scrubber = byId("scrubber");
    const isStill = !link && frames.length === 1;
    for (const id of ["play", "back", "step", "scrubber", "speed"]) byId(id).disabled = isStill;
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
    byId("back").addEventListener("click", () => this.step(-1));
    byId("step").addEventListener("click", () => this.step(1));
    byId("live").addEventListener("click", () => this.goLive());
    byId("live").hidden = !link;
    byId("speed").addEventListener("change", () => this.link?.send(`speed/${byId("speed").value}`));
    byId("layers").addEventListener("change", () => this.#drawEvents());
    new ResizeObserver(() => this.#drawEvents()).observe(byId("track"));
    this.takeFrames();
  }

  /** The number of the frame that is shown. */
  get current() {
    return Math.max(
      this.frames.findLastIndex((frame) => frame.place <= this.#place),
      0,
    );
  }

  get frame() {
    return this.frames[this.current];
  }

  /** Call it when the frames have changed. `isPaused` is the live scene's state, if known. */
  takeFrames(isPaused) {
    const [first, last] = [this.frames[0], this.frames.at(-1)];
    if (this.#isAtNewest && isPaused !== undefined) this.#showPlaying(!isPaused);
    Object.assign(byId("scrubber"), { min: first.place, max: last.place });
    this.#goTo(this.#isAtNewest ? last.place : Math.max(this.#place, first.place));
    this.#drawEvents();
  }

  /** The live scene does not answer, so it is not known to be running. */
  loseTouch() {
    if (this.#isAtNewest) this.#showPlaying(false);
  }

  toggle() {
    this.#setPlaying(!this.#playing && (this.frames.length > 1 || Boolean(this.link)));
    this.onChange();
  }

  goLive() {
    if (!this.link) return;
    this.#goTo(this.frames.at(-1).place);
    this.#setPlaying(true);
  }

  /** Pauses on a neighbouring frame. After the newest, a live scene ticks once. */
  step(by) {
    this.#setPlaying(false);
    if (this.#isAtNewest && by > 0) this.link.send("step");
    else this.#goTo(this.frames[clamp(this.current + by, 0, this.frames.length - 1)].place);
  }

  /** Pauses on the nearest frame that has a mark, later for 1 and earlier for -1. */
  goToMark(by) {
    const layers = chosenLayers();
    const isMarked = (frame) => Timeline.MARKS.some(({ name }) => layers[name] && frame[name]);
    let at = this.current + by;
    while (this.frames[at] && !isMarked(this.frames[at])) at += by;
    if (!this.frames[at]) return;
    this.#setPlaying(false);
    this.#goTo(this.frames[at].place);
  }

  /** Call it once for each picture, with the time in milliseconds. */
  advance(time) {
    if (!this.#playing || this.#isAtNewest) return;
    const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, 0.25);
    this.#lastTime = time;
    const place = this.#place + (seconds * Number(byId("speed").value)) / this.#tickSeconds();
    const end = this.frames.at(-1).place;
    if (this.link && place >= end) this.goLive();
    else this.#goTo(place % (end + 1));
  }

  #tickSeconds() {
    const [first, last] = [this.frames[0], this.frames.at(-1)];
    const step = (last.time - first.time) / (last.tick - first.tick);
    return step > 0 && step <= Timeline.LONGEST_REAL_TICK ? step : Timeline.USUAL_TICK_SECONDS;
  }

  #setPlaying(playing) {
    if (this.#isAtNewest) this.link.send(playing ? "resume" : "pause");
    this.#lastTime = null;
    this.#showPlaying(playing);
  }

  #showPlaying(playing) {
    this.#playing = playing;
    byId("play").ariaLabel = playing ? "Pause" : "Play";
    byId("live").ariaPressed = playing && this.#isAtNewest;
  }

  #goTo(place) {
    this.#place = place;
    this.#isAtNewest = Boolean(this.link) && place >= this.frames.at(-1).place;
    this.#describe();
    this.onChange();
  }

  #describe() {
    const { frame } = this;
    const { tick, time } = frame;
    byId("scrubber").value = Math.floor(this.#place);
    const seconds = time < 1e4 ? time.toFixed(2) : shortNumber(time, 0);
    byId("clock").textContent = `tick ${tick} / ${this.frames.at(-1).tick} · ${seconds} s`;
    for (const { name, sign, color } of Timeline.EVENTS) {
      byId(name).textContent = `${sign}${frame[name]} ${name}`;
      byId(name).style.color = frame[name] ? color : "";
    }
  }

  #drawEvents() {
    const { context, width, height } = prepareCanvas(byId("events"));
    const { frames } = this;
    const [start, end] = [frames[0].place, frames.at(-1).place];
    const middle = height / 2;
    const across = ({ place }) =>
      1 + ((place - start) / (end - start || 1)) * (width - Timeline.THUMB_WIDTH);
    const most = Math.max(1, ...frames.map((frame) => Math.max(...frame.events)));
    context.fillStyle = "#4a5468";
    if (this.link || frames.length > end) context.fillRect(1, middle - 1, width - 2, 2);
    else for (const frame of frames) context.fillRect(across(frame), middle - 1, 2, 2);
    for (const frame of frames) {
      // The shorter bar of a side goes over the longer.
      const present = Timeline.EVENTS.filter(({ name }) => frame[name]);
      for (const { name, side, color } of present.sort((a, b) => frame[b.name] - frame[a.name])) {
        const length = 5 + (middle - 9) * Math.sqrt(frame[name] / most);
        context.fillStyle = color;
        context.fillRect(across(frame), middle + side, 2, side * length);
      }
    }
    // An overlap's triangle stands on the bottom edge, and an error's hangs from the top.
    const layers = chosenLayers();
    Timeline.MARKS.forEach(({ name, color }, isOnTop) => {
      const [base, tip] = isOnTop ? [0, 9] : [height, height - 7];
      context.fillStyle = color;
      context.beginPath();
      for (const frame of layers[name] ? frames.filter((frame) => frame[name]) : []) {
        context.moveTo(across(frame) - 4, base);
        context.lineTo(across(frame) + 1, tip);
        context.lineTo(across(frame) + 6, base);
      }
      context.fill();
    });
  }
}
