// Reads the numbers that record/digits.lua wrote; each form is described there.
"use strict";

class Digits {
  static #VALUES = new Uint8Array(128);
  static #POWERS = Float64Array.from({ length: 2098 }, (_, at) => 2 ** (at - 1074));
  static {
    for (let code = 33, value = 0; code < 127; code++) {
      if (!'"\\<(:='.includes(String.fromCharCode(code))) Digits.#VALUES[code] = value++;
    }
  }

  #at = 0;

  constructor(text) {
    this.text = text;
  }

  get done() {
    return this.#at >= this.text.length;
  }

  #take(count) {
    let number = 0;
    for (let at = (this.#at += count) - 1; count > 0; count--, at--) {
      number = number * 88 + Digits.#VALUES[this.text.charCodeAt(at)];
    }
    return number;
  }

  whole() {
    let number = 0;
    for (let weight = 1; ; weight *= 44) {
      const digit = this.#take(1);
      number += (digit % 44) * weight;
      if (digit < 44) return number;
    }
  }

  signed() {
    const number = this.whole();
    return number % 2 ? -(number + 1) / 2 : number / 2;
  }

  #float(isDouble) {
    const head = this.#take(2);
    if (head >= 4198) return head === 4198 ? -0 : head - 5971;
    const fraction = isDouble
      ? this.#take(4) / 2 ** 24 + this.#take(5) / 2 ** 52
      : this.#take(4) / 2 ** 23;
    return (head & 1 ? -1 : 1) * (1 + fraction) * Digits.#POWERS[head >> 1];
  }

  double() {
    return this.#float(true);
  }

  single() {
    return Math.fround(this.#float(false));
  }

  /** Moves three numbers of `out`. */
  step(out, at) {
    const digit = this.#take(1);
    const unit = Digits.#POWERS[1074 + digit - 56];
    for (const end = at + 3; at < end; at++) {
      out[at] = digit ? out[at] + (this.#take(2) - 3872) * unit : this.double();
    }
  }

  /** Sets four numbers of `out`. */
  turn(out, at) {
    let number = this.#take(5);
    const largest = Math.floor(number / 1095 ** 3);
    let rest = 1;
    for (let after = 3; after > 0; after--, number = Math.floor(number / 1095)) {
      const part = ((number % 1095) - 547) / (547 * Math.SQRT2);
      out[at + ((largest + after) & 3)] = part;
      rest -= part * part;
    }
    out[at + largest] = Math.sqrt(rest);
  }

  bytes() {
    const length = this.whole();
    const words = Uint32Array.from({ length: Math.ceil(length / 4) }, () => this.#take(5));
    return words.buffer.slice(0, length);
  }
}
