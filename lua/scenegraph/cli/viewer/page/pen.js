// Draws 3D lines on a 2D canvas. A canvas is float32, so each line is cut to the view beforehand.
"use strict";

class Pen {
  static MARGIN = 1.02;

  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.slopes = [camera.width, camera.height].map(
      (size) => (Pen.MARGIN * size) / 2 / camera.focal,
    );
  }

  /** How far inside one of the four sides of the view a point is. */
  #inside(view, side) {
    const axis = side >> 1;
    return view[2] * this.slopes[axis] + (side & 1 ? view[axis] : -view[axis]);
  }

  sees(view) {
    const [across, up] = this.slopes;
    return (
      view[2] > 0 && Math.abs(view[0]) <= view[2] * across && Math.abs(view[1]) <= view[2] * up
    );
  }

  /** False if all the points are beyond one side of the view. */
  maySee(views) {
    return [0, 1, 2, 3].every((side) => views.some((view) => this.#inside(view, side) >= 0));
  }

  /** Where an edge crosses a side. It is measured from the nearer end, which is the exact one. */
  static #crossing(a, b, insideA, insideB) {
    if (Math.abs(insideA) > Math.abs(insideB)) return Pen.#crossing(b, a, insideB, insideA);
    return moved(a, subtract(b, a), insideA / (insideA - insideB));
  }

  /** Adds a line between two view points to the path. */
  line(a, b) {
    for (let side = 0; side < 4; side++) {
      const insideA = this.#inside(a, side);
      const insideB = this.#inside(b, side);
      if (insideA < 0 && insideB < 0) return;
      if (insideA < 0) a = Pen.#crossing(a, b, insideA, insideB);
      else if (insideB < 0) b = Pen.#crossing(a, b, insideA, insideB);
    }
    const { camera, context } = this;
    context.moveTo(camera.screenX(a), camera.screenY(a));
    context.lineTo(camera.screenX(b), camera.screenY(b));
  }

  /** Adds a line from each view point to the next. */
  path(views) {
    for (let at = 1; at < views.length; at++) this.line(views[at - 1], views[at]);
  }

  /** Strokes the lines that `trace` adds. Lines of width 1 or less are much the fastest. */
  stroke({ color, alpha = 1, width = 1, dash = [] }, trace) {
    const { context } = this;
    context.beginPath();
    trace();
    Object.assign(context, { strokeStyle: color, globalAlpha: alpha, lineWidth: width });
    context.setLineDash(dash);
    context.stroke();
  }

  /** Fills a convex polygon of view points. */
  fill(color, alpha, corners) {
    for (let side = 0; side < 4; side++) {
      corners = corners.flatMap((a, at, all) => {
        const b = all[(at + 1) % all.length];
        const [insideA, insideB] = [this.#inside(a, side), this.#inside(b, side)];
        const kept = insideA >= 0 ? [a] : [];
        return insideA >= 0 === insideB >= 0
          ? kept
          : [...kept, Pen.#crossing(a, b, insideA, insideB)];
      });
    }
    const { camera, context } = this;
    context.beginPath();
    for (const corner of corners) context.lineTo(camera.screenX(corner), camera.screenY(corner));
    Object.assign(context, { fillStyle: color, globalAlpha: alpha });
    context.fill();
  }

  /** A disc, or with `ring` its outline, at a view point. */
  dot(color, view, radius, ring = false) {
    const { camera } = this;
    if (this.sees(view))
      this.disc(color, 1, camera.screenX(view), camera.screenY(view), radius, ring);
  }

  /** A disc, or with `ring` its outline, at a point of the screen. */
  disc(color, alpha, x, y, radius, ring = false) {
    const { context } = this;
    const trace = () => context.arc(x, y, radius, 0, 2 * Math.PI);
    if (ring) return this.stroke({ color, alpha, width: 1.5 }, trace);
    context.beginPath();
    trace();
    Object.assign(context, { fillStyle: color, globalAlpha: alpha });
    context.fill();
  }
}
