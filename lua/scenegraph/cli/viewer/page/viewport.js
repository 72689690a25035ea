// The 3D view. Every entity in sight gets a dot; the rest of the detail has a budget, so that a
// crowd stays smooth, and comes back on zooming in.
"use strict";

class Viewport {
  static MOST_AXES = 1500;
  static MOST_BOXES = 500;
  static MOST_COLLIDERS = 300;
  static MOST_FILLED_BOXES = 120;
  static MOST_LINKS = 3000;
  static MOST_LINK_PIXELS = 150e3;
  static MOST_NAMES = 150;
  static FEW = 400; // entities that can afford round dots and wide lines
  static CELL = 32; // of the grid that measures how crowded the view is
  static ACCENT = themeColor("accent");
  static COLLIDER = themeColor("collider");
  static PARENT_LINK = themeColor("parent");
  static ORIGIN_LINK = themeColor("origin");

  camera = new Camera();
  gridNormal = 1;
  /** For each row: its entity, view point, screen point, and whether that is in sight. */
  #marks = [];
  #inSight = [];
  /** What else was drawn, and can be clicked. */
  #labels = [];
  #boxed = [];
  #wired = [];

  constructor(canvas, scene, onChange) {
    this.canvas = canvas;
    this.scene = scene;
    this.renderer = new Renderer(scene, this.camera, onChange);
    this.camera.resize(canvas.clientWidth, canvas.clientHeight);
  }

  /** Returns remarks on what it drew. */
  draw(layers, selected) {
    const { context, width, height } = prepareCanvas(this.canvas);
    context.textBaseline = "middle";
    this.camera.resize(width, height);
    const pen = new Pen(context, this.camera);
    const chosen = this.#project(pen)[selected?.row];
    const remarks = [];
    if (layers.grid) remarks.push(`grid ${shortPower(drawGrid(pen, this.gridNormal))}`);

    const thinned = [];
    const { solids, wires, isAll } = this.#drawMeshes(pen, layers, selected);
    if (!isAll) thinned.push("meshes");
    if (this.renderer.isMissing) remarks.unshift("no WebGL, so meshes are boxes");
    [this.#boxed, this.#wired] = [[], []];
    const { ground } = this.scene.recording.state;
    if (layers.navigation && !ground.draw(pen)) thinned.push("navigation");
    if (layers.navigation && ground.isBehind) remarks.unshift("navigation as of an earlier tick");
    if (layers.bounds && !this.#drawBounds(pen, solids)) thinned.push("bounds");
    if (layers.colliders && !this.#drawColliders(pen, wires)) thinned.push("colliders");
    this.#wired = [...this.#wired, ...wires].filter(
      (entity) => entity.description.collider.shape !== "mesh" || !solids.has(entity),
    );
    const parentStyle = { color: Viewport.PARENT_LINK, alpha: 0.8 };
    const originStyle = { color: Viewport.ORIGIN_LINK, alpha: 0.9, dash: [4, 4] };
    const originOf = ({ description }) => this.scene.find(description.origin);
    const links = [
      !layers.parents || this.#drawLinks(pen, parentStyle, (entity) => entity.parent),
      !layers.origins || this.#drawLinks(pen, originStyle, originOf),
    ];
    if (links.includes(false)) thinned.push("links");
    if (layers.axes && !this.#drawAllAxes(pen)) thinned.push("axes");
    if (layers.paths) drawWalks(pen, this.scene, selected);
    if (layers.casts) drawCasts(pen, this.scene, selected);
    this.#drawDots(pen);
    if (chosen) this.#drawSelection(pen, chosen, !solids.has(selected));
    this.#drawNames(pen, layers.names, chosen);
    drawCompass(pen);
    if (thinned.length > 0) remarks.unshift(`zoom in to see all ${thinned.join(", ")}`);
    return remarks;
  }

  /** The entity at a point of the canvas: by its dot, its label, its shape, or a dot nearby. */
  pick(x, y) {
    const { camera, scene } = this;
    return (
      dotAt(this.#inSight, this.#labels, x, y, ON_DOT) ??
      labelAt(this.#labels, x, y) ??
      solidAt(camera, scene, this.#bodyAt(x, y), this.#wired, x, y) ??
      dotAt(this.#inSight, this.#labels, x, y, NEAR_DOT)
    );
  }

  /** A box hides no mesh, so where both are under the point, the smaller is meant. */
  #bodyAt(x, y) {
    const { camera, scene } = this;
    const size = (entity) => {
      const { low, high } = boxAround(scene.outlineOf(entity, 100));
      return Math.hypot(...subtract(high, low));
    };
    const box = boxAt(camera, this.#boxed, (entity) => scene.cornersOf(entity), x, y);
    const mesh = this.renderer.pick(x, y);
    return box && mesh && size(mesh) < size(box) ? mesh : (box ?? mesh);
  }

  #drawMeshes({ context, camera }, layers, selected) {
    const drawn = this.renderer.draw(layers, selected, this.canvas.width, this.canvas.height);
    if (drawn.solids.size + drawn.wires.size > 0 && this.canvas.width * this.canvas.height > 0) {
      context.globalAlpha = 1;
      context.drawImage(this.renderer.canvas, 0, 0, camera.width, camera.height);
    }
    return drawn;
  }

  #project(pen) {
    const { camera, scene } = this;
    this.#marks = scene.rows.map((entity) => {
      const view = camera.toView(scene.positionOf(entity));
      const inSight = entity.active && pen.sees(view);
      return { entity, view, x: camera.screenX(view), y: camera.screenY(view), inSight };
    });
    this.#inSight = this.#marks.filter((mark) => mark.inSight);
    return this.#marks;
  }

  get #isSparse() {
    return this.#inSight.length <= Viewport.FEW;
  }

  #cornersInView(entity) {
    return this.scene.cornersOf(entity).map((corner) => this.camera.toView(corner));
  }

  /** About how many pixels a mark's bounds span; 0 if they are out of sight. */
  #boxPixels(pen, { entity, view }) {
    if (this.scene.isDeformed(entity)) return this.camera.height; // not worth working out
    const box = entity.description.bounds;
    const m = this.scene.matrices;
    let reach = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = entity.row * MATRIX_SIZE + 3 * axis;
      const scale = Math.sqrt(m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2);
      reach += scale * Math.max(Math.abs(box[axis]), Math.abs(box[axis + 3]));
    }
    const inSight = pen.sees([view[0], view[1], view[2] + 4 * reach]);
    return inSight ? (reach * this.camera.focal) / Math.max(view[2], reach / 100) : 0;
  }

  /** These four return whether they drew all that there is. */
  #drawColliders(pen, done) {
    const marks = this.#marks.filter(
      ({ entity }) => entity.active && entity.description.collider && !done.has(entity),
    );
    const all = marks.length <= Viewport.MOST_COLLIDERS;
    const kept = all
      ? marks
      : marks.filter((mark) => mark.inSight).sort((a, b) => a.view[2] - b.view[2]);
    this.#wired = kept.slice(0, Viewport.MOST_COLLIDERS).map((mark) => mark.entity);
    for (const trigger of [undefined, true]) {
      pen.stroke({ color: Viewport.COLLIDER, alpha: 0.8, dash: trigger && [5, 4] }, () => {
        for (const entity of this.#wired) {
          if (entity.description.collider.trigger === trigger)
            traceCollider(pen, this.scene, entity);
        }
      });
    }
    return kept.length <= Viewport.MOST_COLLIDERS;
  }

  #drawBounds(pen, done) {
    const smallest = this.#isSparse ? 2 : 6;
    let boxes = [];
    for (const mark of this.#marks) {
      const { entity } = mark;
      const { bounds, mesh, hidden } = entity.description;
      const isBox = entity.active && (bounds || mesh?.joints) && !hidden && !done.has(entity);
      const pixels = isBox ? this.#boxPixels(pen, mark) : 0;
      if (pixels > smallest) boxes.push({ entity, pixels });
    }
    this.#boxed = boxes.map((box) => box.entity);
    const all = boxes.length <= Viewport.MOST_BOXES;
    if (!all) {
      const least = Float64Array.from(boxes, (box) => box.pixels)
        .sort()
        .at(-Viewport.MOST_BOXES);
      boxes = boxes.filter((box) => box.pixels >= least).slice(0, Viewport.MOST_BOXES);
    }
    for (const box of boxes) {
      box.corners = this.#cornersInView(box.entity);
      if (boxes.length > Viewport.MOST_FILLED_BOXES) continue;
      const alpha = clamp(14 / box.pixels, 0.02, 0.2);
      fillBox(pen, box.corners, TREE_COLORS[box.entity.color], alpha);
    }
    TREE_COLORS.forEach((color, number) => {
      pen.stroke({ color, alpha: 0.6 }, () => {
        for (const box of boxes) if (box.entity.color === number) traceBox(pen, box.corners);
      });
    });
    return all;
  }

  #drawLinks(pen, style, otherEnd) {
    const longest = this.camera.width;
    const links = [];
    let pixels = 0;
    for (const mark of this.#marks) {
      const other = mark.entity.active && this.#marks[otherEnd(mark.entity)?.row];
      if (!other || !(mark.inSight || other.inSight || this.#marks.length <= Viewport.FEW))
        continue;
      links.push([mark, other]);
      pixels += Math.min(Math.abs(mark.x - other.x) + Math.abs(mark.y - other.y), longest) || 0;
    }
    // A power of two, so that the same links stay in view from frame to frame.
    const excess = Math.max(
      pixels / Viewport.MOST_LINK_PIXELS,
      links.length / Viewport.MOST_LINKS,
      1,
    );
    const stride = 2 ** Math.ceil(Math.log2(excess));
    const crowding = clamp(Math.sqrt((8e3 * stride) / pixels), 0.2, 1);
    const width = links.length <= Viewport.FEW && crowding === 1 ? 1.5 : 1;
    pen.stroke({ ...style, alpha: style.alpha * crowding, width }, () => {
      for (const [mark, other] of links) {
        if (mark.entity.index % stride === 0) pen.line(mark.view, other.view);
      }
    });
    return stride === 1;
  }

  /** Axes are as long as the room between neighbours allows. */
  #drawAllAxes(pen) {
    const marks = this.#inSight;
    if (marks.length > Viewport.MOST_AXES) return false;
    const { CELL } = Viewport;
    const cells = new Set(
      marks.map(({ x, y }) => Math.floor(x / CELL) * 1e4 + Math.floor(y / CELL)),
    );
    const room = CELL * Math.sqrt(cells.size / marks.length);
    drawAxes(pen, this.scene, marks, Math.max(0.55 * room, 6), this.#isSparse ? 1.5 : 1);
    return true;
  }

  #drawDots(pen) {
    const { context } = pen;
    const marks = this.#inSight;
    if (this.#isSparse) {
      for (const { entity, x, y } of marks) pen.disc(TREE_COLORS[entity.color], 1, x, y, 2.75);
    } else {
      // Squares on whole pixels need no smoothing and are quick to draw.
      const size = marks.length > 2000 ? 2 : 3;
      context.globalAlpha = marks.length > 2000 ? 0.7 : 1;
      let color = NONE;
      for (const { entity, x, y } of marks) {
        if (color !== entity.color) context.fillStyle = TREE_COLORS[(color = entity.color)];
        context.fillRect((x | 0) - 1, (y | 0) - 1, size, size);
      }
    }
    const having = (what) =>
      marks.filter((mark) => mark.entity.description[what]).slice(0, Viewport.FEW);
    pen.stroke({ color: "#ffffff", alpha: 0.7 }, () => {
      for (const mark of having("camera")) traceCamera(pen, this.scene, mark);
    });
    pen.stroke({ color: "#fff1b8", alpha: 0.9 }, () => {
      for (const mark of having("light")) traceLight(pen, mark);
    });
  }

  #drawSelection(pen, mark, withBox) {
    const color = Viewport.ACCENT;
    const { frames } = this.scene.recording;
    const points = frames.map(({ trail }) => trail && this.camera.toView(trail));
    pen.stroke({ color, alpha: 0.45 }, () => {
      points.forEach((point, at) => point && points[at - 1] && pen.line(points[at - 1], point));
    });
    const corners = withBox ? this.#cornersInView(mark.entity) : [];
    if (corners.length > 0) pen.stroke({ color, width: 1.5 }, () => traceBox(pen, corners));
    const { collider } = mark.entity.description;
    if (collider && collider.shape !== "mesh") {
      pen.stroke({ color, width: 2.5, dash: collider.trigger && [7, 4] }, () =>
        traceCollider(pen, this.scene, mark.entity),
      );
    }
    if (!pen.sees(mark.view)) return;
    drawAxes(pen, this.scene, [mark], 46, 2);
    pen.disc(color, 1, mark.x, mark.y, 3);
    pen.disc(color, 1, mark.x, mark.y, 7, true);
  }

  /** In a crowd, only the levels nearest the top that have few enough entities are named. */
  #drawNames(pen, wanted, chosen) {
    const levels = [];
    for (const mark of wanted ? this.#inSight : []) {
      if (mark.entity.description.name) (levels[mark.entity.depth] ??= []).push(mark);
    }
    const named = chosen && pen.sees(chosen.view) ? [chosen] : [];
    for (const level of levels.filter(Boolean)) {
      if (named.length + level.length > Viewport.MOST_NAMES) break;
      named.push(...level);
    }
    this.#labels = drawNames(pen, named, chosen, Viewport.ACCENT);
  }
}
