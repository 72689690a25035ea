// Draws meshes with WebGL, on a canvas of its own that the viewport lays under its lines.
"use strict";

class Renderer {
  static MOST_TRIANGLES = 4e6;

  canvas = document.createElement("canvas");
  /** Undefined until a mesh needs it; null where there is no WebGL. */
  #gpu;
  #batches = [];

  constructor(scene, camera, onChange) {
    Object.assign(this, { scene, camera, onChange });
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks for it back
      this.#setGpu(null);
    });
    this.canvas.addEventListener("webglcontextrestored", () => this.#setGpu(undefined));
  }

  #setGpu(gpu) {
    this.#gpu = gpu;
    this.onChange();
  }

  get isMissing() {
    return this.#gpu === null;
  }

  #start() {
    if (this.#gpu !== undefined) return this.#gpu;
    const gl = this.canvas.getContext("webgl2");
    const gpu = gl && new Gpu(gl, this.onChange);
    return (this.#gpu = gpu?.works ? gpu : null);
  }

  /** Returns the entities that it drew as `solids` and as `wires`, and whether that is all. */
  draw(layers, selected, width, height) {
    const { scene } = this;
    const drawn = { solids: new Set(), wires: new Set(), isAll: true };
    const entities = scene.rows.filter((entity) => entity.active && entity.description.mesh);
    this.#batches = [];
    if (entities.length === 0 || !(layers.meshes || layers.colliders) || !this.#start())
      return drawn;

    const plan = { matrices: [], batches: new Map(), view: this.#viewMatrix(), selected };
    let room = Renderer.MOST_TRIANGLES;
    for (const entity of this.#nearestFirst(entities)) {
      const { mesh, hidden } = entity.description;
      const isSolid = layers.meshes && !hidden;
      const isWire = layers.colliders && collidesByTriangles(scene, entity);
      if (room < 0) drawn.isAll = false;
      if (room < 0 || !(isSolid || isWire) || !this.#plan(plan, entity, isSolid, isWire)) continue;
      for (const { indices } of mesh.primitives)
        room -= (indices.length / 3) * (mesh.instances?.length ?? 1);
      if (isSolid) drawn.solids.add(entity);
      if (isWire) drawn.wires.add(entity);
    }
    if (plan.matrices.length === 0) return { ...drawn, solids: new Set(), wires: new Set() };
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.#gpu.setMatrices(plan.matrices);
    this.#batches = [...plan.batches.values()]
      .flatMap(Object.values)
      .sort((a, b) => a.mode - b.mode);
    this.#paint(false);
    return drawn;
  }

  /** The entity whose mesh was last drawn at a point of the view. */
  pick(x, y) {
    if (this.#batches.length === 0 || !this.#gpu) return undefined;
    const { gl } = this.#gpu;
    const { width, height } = this.canvas;
    // The canvas blends colours along edges, so the rows go to a buffer that does not.
    const target = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    const stores = [
      [gl.COLOR_ATTACHMENT0, gl.RGBA8],
      [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24],
    ].map(([attachment, format]) => {
      const store = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, store);
      return store;
    });
    this.#paint(true);
    const pixel = new Uint8Array(4);
    const ratio = width / this.camera.width;
    gl.readPixels(x * ratio, height - 1 - y * ratio, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    gl.deleteFramebuffer(target);
    for (const store of stores) gl.deleteRenderbuffer(store);
    return this.scene.rows[pixel[0] + 256 * pixel[1] + 65536 * pixel[2] - 1];
  }

  #nearestFirst(entities) {
    const { camera, scene } = this;
    const measured = entities.map((e) => [Math.hypot(...camera.toView(scene.positionOf(e))), e]);
    return measured.sort((a, b) => a[0] - b[0]).map(([, entity]) => entity);
  }

  /** From offsets from the camera's target to the shaders' space. */
  #viewMatrix() {
    const { right, up, back, distance } = this.camera;
    const axes = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], back[axis]]);
    return [...axes.map((part) => part / distance), 0, 0, -1];
  }

  /** Adds the entity to the batches of its primitives. Returns false if it cannot be drawn. */
  #plan({ matrices, batches, view, selected }, entity, isSolid, isWire) {
    const { scene, camera } = this;
    const { mesh } = entity.description;
    const isSkinned = Boolean(mesh.joints);
    const places = isSkinned ? scene.skinOf(entity) : scene.placesOf(entity);
    if (!places) return false;
    const first = matrices.length;
    for (const place of places) {
      const offset = Array.from(place);
      for (let axis = 0; axis < 3; axis++) offset[POSITION + axis] -= camera.target[axis];
      matrices.push(product(view, offset));
    }
    const about = [entity.row, Number(entity === selected)];
    const copies = isSkinned
      ? [[first, matrices.length - 1, ...about]]
      : places.map((_, at) => [first + at, first + at, ...about]);
    const { weights } = scene.factsOf(entity);
    for (const primitive of mesh.primitives) {
      if (!batches.has(primitive)) batches.set(primitive, {});
      const modes = [
        ...(isSolid ? [Mode[primitive.alphaMode]] : []),
        ...(isWire ? [Mode.WIRE] : []),
      ];
      for (const mode of modes) {
        const batch = { primitive, mode, isSkinned, weights, copies: [] };
        const shared = (batches.get(primitive)[`${mode} ${isSkinned} ${weights}`] ??= batch);
        // What is seen through is drawn from back to front.
        for (const copy of copies) shared.copies[mode === Mode.BLEND ? "unshift" : "push"](...copy);
      }
    }
    return true;
  }

  #paint(isPicking) {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const { right, up, back, focal, width, height } = this.camera;
    gl.viewport(0, 0, this.canvas.width, this.canvas.height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform2f(gpu.uniform("lens"), (2 * focal) / width, (2 * focal) / height);
    gl.uniform3f(gpu.uniform("worldUp"), right[1], up[1], back[1]);
    gl.uniform3fv(gpu.uniform("accent"), channelsOf(Viewport.ACCENT));
    for (const batch of this.#batches) {
      const { primitive, mode } = batch;
      const isWire = mode === Mode.WIRE;
      if (isPicking && isWire) continue;
      const isClear = !isPicking && mode >= Mode.BLEND;
      gl[isClear ? "enable" : "disable"](gl.BLEND);
      gl.depthMask(!isClear);
      gl.uniform1i(gpu.uniform("mode"), isPicking ? Mode.PICK : mode);
      gl.uniform1i(gpu.uniform("doubleSided"), primitive.doubleSided);
      gl.uniform1f(gpu.uniform("alphaCutoff"), mode === Mode.MASK ? primitive.alphaCutoff : -1);
      const color = isWire ? [...channelsOf(Viewport.COLLIDER), 0.3] : primitive.color;
      gl.uniform4fv(gpu.uniform("baseColor"), color);
      gpu.draw(batch, isWire);
    }
  }
}
