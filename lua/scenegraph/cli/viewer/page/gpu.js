// WebGL's objects: the program, and a copy of each array and image for as long as a mesh has it.
"use strict";

class Gpu {
  #buffers = new WeakMap();
  #textures = new WeakMap();
  #edges = new WeakMap();
  #uniforms = {};

  /** `onImage` is called when an image has been decoded. */
  constructor(gl, onImage) {
    this.gl = gl;
    this.onImage = onImage;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    this.works = gl.getProgramParameter(program, gl.LINK_STATUS);
    if (!this.works) return;
    gl.useProgram(program);
    this.program = program;
    this.streams = { positions: gl.createBuffer(), normals: gl.createBuffer() };
    this.copies = gl.createBuffer();

    gl.uniform1i(this.uniform("matrices"), 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.activeTexture(gl.TEXTURE0);
    this.white = this.#newTexture(new ImageData(new Uint8ClampedArray(4).fill(255), 1));
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  uniform(name) {
    return (this.#uniforms[name] ??= this.gl.getUniformLocation(this.program, name));
  }

  /** `matrices` are a list of affine ones. */
  setMatrices(matrices) {
    const { gl } = this;
    const height = Math.ceil(matrices.length / MATRICES_ACROSS);
    const rows = new Float32Array(height * MATRICES_ACROSS * MATRIX_SIZE);
    matrices.forEach((matrix, number) => {
      for (let at = 0; at < MATRIX_SIZE; at++) {
        rows[number * MATRIX_SIZE + at] = matrix[3 * (at & 3) + (at >> 2)];
      }
    });
    gl.activeTexture(gl.TEXTURE1);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA32F,
      3 * MATRICES_ACROSS,
      height,
      0,
      gl.RGBA,
      gl.FLOAT,
      rows,
    );
    gl.activeTexture(gl.TEXTURE0);
  }

  /** Draws a primitive, or with `asWire` its edges, once for each four numbers of `copies`. */
  draw({ primitive, copies, weights, isSkinned }, asWire) {
    const { gl } = this;
    VERTEX_ARRAYS.forEach(({ name, size, otherwise }, location) => {
      const array = primitive[name];
      if (!array || (!isSkinned && (name === "joints" || name === "weights"))) {
        gl.disableVertexAttribArray(location);
        return gl.vertexAttrib4fv(location, otherwise);
      }
      if (weights && this.streams[name])
        this.#stream(this.streams[name], morphed(primitive, name, weights));
      else this.#bind(gl.ARRAY_BUFFER, array);
      this.#point(location, size, name === "joints" ? gl.UNSIGNED_SHORT : gl.FLOAT);
    });
    this.#stream(this.copies, new Float32Array(copies));
    this.#point(VERTEX_ARRAYS.length, 4, gl.FLOAT);
    gl.vertexAttribDivisor(VERTEX_ARRAYS.length, 1);
    gl.bindTexture(gl.TEXTURE_2D, this.#textureOf(primitive.image));
    const indices = asWire ? this.#edgesOf(primitive.indices) : primitive.indices;
    this.#bind(gl.ELEMENT_ARRAY_BUFFER, indices);
    const shape = asWire ? gl.LINES : gl.TRIANGLES;
    gl.drawElementsInstanced(shape, indices.length, gl.UNSIGNED_INT, 0, copies.length / 4);
  }

  #point(location, size, type) {
    this.gl.enableVertexAttribArray(location);
    this.gl.vertexAttribPointer(location, size, type, false, 0, 0);
  }

  #stream(buffer, array) {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, array, gl.STREAM_DRAW);
  }

  #bind(target, array) {
    const { gl } = this;
    const isNew = !this.#buffers.has(array);
    if (isNew) this.#buffers.set(array, gl.createBuffer());
    gl.bindBuffer(target, this.#buffers.get(array));
    if (isNew) gl.bufferData(target, array, gl.STATIC_DRAW);
  }

  #edgesOf(indices) {
    if (!this.#edges.has(indices)) {
      const end = (_, at) => indices[3 * Math.floor(at / 6) + ((((at % 6) + 1) >> 1) % 3)];
      this.#edges.set(indices, Uint32Array.from({ length: 2 * indices.length }, end));
    }
    return this.#edges.get(indices);
  }

  /** White until it is decoded, and for good if it cannot be. */
  #textureOf(bytes) {
    if (bytes && !this.#textures.has(bytes)) {
      this.#textures.set(bytes, this.white);
      const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
      const keep = (picture) => {
        this.#textures.set(bytes, this.#newTexture(picture));
        this.onImage();
      };
      createImageBitmap(new Blob([bytes]), asStored).then(keep, () => {});
    }
    return this.#textures.get(bytes) ?? this.white;
  }

  #newTexture(picture) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return texture;
  }
}
