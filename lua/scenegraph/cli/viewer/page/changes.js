// Reads a frame's `changes`. record/flags.lua, poses.lua and rough.lua describe each form.
"use strict";

class Changes {
  #at = 0;

  constructor(buffer) {
    this.bytes = new DataView(buffer);
  }

  get done() {
    return this.#at >= this.bytes.byteLength;
  }

  /** Where the next number is. */
  #take(size) {
    return (this.#at += size) - size;
  }

  byte() {
    return this.bytes.getUint8(this.#take(1));
  }

  short() {
    return this.bytes.getUint16(this.#take(2), true);
  }

  single() {
    return this.bytes.getFloat32(this.#take(4), true);
  }

  double() {
    return this.bytes.getFloat64(this.#take(8), true);
  }

  /** Sets a vector's three numbers of `out`, or a rotation's four. */
  exactly(out, at, isRotation) {
    for (let forms = this.byte(); forms > 0; forms >>= 2, at++) {
      if (forms & 1) out[at] = this.bytes.getInt16(this.#take(2), true);
      else if (forms & 2) out[at] = isRotation ? this.single() : this.double();
    }
  }

  /** Moves three numbers of `out`. */
  step(out, at) {
    let bits = this.bytes.getUint32(this.#take(4), true) + this.short() * 2 ** 32;
    const exponent = Math.floor(bits / 2 ** 39);
    const unit = 2 ** (exponent - 256);
    for (const end = at + 3; at < end; at++, bits = Math.floor(bits / 8192)) {
      out[at] = exponent ? out[at] + ((bits % 8192) - 4096) * unit : this.double();
    }
  }

  /** Sets four numbers of `out`. */
  turn(out, at) {
    let bits = this.bytes.getUint32(this.#take(4), true);
    const largest = bits >>> 30;
    let rest = 1;
    for (let after = 3; after > 0; after--, bits >>>= 10) {
      const part = ((bits & 1023) - 511) / (511 * Math.SQRT2);
      out[at + ((largest + after) & 3)] = part;
      rest -= part * part;
    }
    out[at + largest] = Math.sqrt(rest);
  }
}
