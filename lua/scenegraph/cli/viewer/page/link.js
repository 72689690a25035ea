// A live page's talk with its server, which live/session.lua answers.
"use strict";

class Link {
  static BUSY_MILLISECONDS = 10;
  static IDLE_MILLISECONDS = 60;
  static RETRY_MILLISECONDS = 2000;
  /** The server answers between ticks, so it is silent while one is stuck. */
  static STUCK_MILLISECONDS = 1500;

  #after = 0;
  #commands = Promise.resolve();
  #unanswered = 0;
  #sent = 0;

  /**
   * `onNews` gets each answer, with its `size`. `onStuck` is called for each that is overdue, and
   * `onLost` for each that cannot come.
   */
  constructor({ onNews, onStuck, onLost }) {
    Object.assign(this, { onNews, onStuck, onLost });
    this.#ask();
  }

  /** "pause", "resume", "step" or "speed/N". They arrive in order. */
  send(command) {
    this.#unanswered++;
    this.#sent++;
    const post = () => fetch(command, { method: "POST" }).catch(this.onLost);
    this.#commands = this.#commands.then(post).then(() => this.#unanswered--);
  }

  async #ask() {
    // A hidden page's timers are slowed, so it would only keep falling behind.
    if (document.hidden) return setTimeout(() => this.#ask(), Link.IDLE_MILLISECONDS);
    const [wasQuiet, sent] = [this.#unanswered === 0, this.#sent];
    const overdue = setTimeout(this.onStuck, Link.STUCK_MILLISECONDS);
    let news;
    try {
      const text = await (await fetch(`frames/${this.#after}`)).text();
      news = { ...JSON.parse(text), size: text.length };
    } catch {
      setTimeout(() => this.#ask(), Link.RETRY_MILLISECONDS);
      return this.onLost();
    } finally {
      clearTimeout(overdue);
    }
    // A command may have overtaken the answer.
    if (!wasQuiet || sent !== this.#sent) news.paused = news.speed = undefined;
    this.#after = news.last;
    const isBusy = news.frames.length > 0 || !news.paused;
    setTimeout(() => this.#ask(), isBusy ? Link.BUSY_MILLISECONDS : Link.IDLE_MILLISECONDS);
    this.onNews(news);
  }
}
