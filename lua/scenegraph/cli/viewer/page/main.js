// Joins the parts, and draws when something has changed.
"use strict";

class Viewer {
  /** Framing looks at about this many entities, over frames from the whole run. */
  static FRAMING_SAMPLES = 30e3;
  static FRAMING_FRAMES = 24;

  #selected = NONE;
  #followed = null;
  /** The paths of the selected and the followed entity in another run, until this one has them. */
  #sought = {};
  #drawIsDue = false;

  /** A live page has a `link`. */
  constructor(recording, link) {
    const onSelect = (entity) => this.#select(entity);
    const onFrame = () => this.#frameSelection();
    const redraw = () => this.#requestDraw();
    this.recording = recording;
    this.scene = new Scene(recording);
    this.timeline = new Timeline(recording.frames, link, redraw);
    this.outliner = new Outliner(this.scene, { onSelect, onFrame });
    this.inspector = new Inspector(this.scene, onSelect);
    this.log = new Log(this.scene, onSelect);
    this.viewport = new Viewport(byId("view"), this.scene, redraw);
    this.camera = this.viewport.camera;

    listenForGestures(byId("view"), this.camera, {
      onMove: redraw,
      onClick: (x, y) => onSelect(this.viewport.pick(x, y)),
      onDoubleClick: onFrame,
    });
    const actions = {
      " ": () => this.timeline.toggle(),
      ",": () => this.timeline.step(-1),
      ".": () => this.timeline.step(1),
      "/": () => this.outliner.startSearch(),
      a: () => this.#frameAll(),
      f: onFrame,
      "[": () => this.timeline.goToMark(-1),
      "]": () => this.timeline.goToMark(1),
      n: () => this.timeline.goLive(),
      escape: () => onSelect(undefined),
    };
    listenForKeys(actions, this.camera, redraw);
    new ResizeObserver(redraw).observe(byId("view"));
    byId("layers").addEventListener("change", redraw);
    byId("frame-all").addEventListener("click", actions.a);
    byId("live-keys").hidden = !link;
    this.#faceFlatScene();
    this.#frameAll();
    this.#draw();
  }

  #select(entity) {
    this.#selected = entity?.id ?? NONE;
    this.#sought.selected = undefined;
    this.recording.trace(this.#selected);
    this.outliner.select(this.#selected);
    this.inspector.update(this.#selected, chosenLayers());
    this.#requestDraw();
  }

  /** Points from all through the run, so that nothing walks out of the picture. */
  #extentOfRun() {
    const { scene } = this;
    const { frames, current: shown } = this.recording;
    const last = frames.length - 1;
    const affordable = Math.ceil(Viewer.FRAMING_SAMPLES / scene.rows.length);
    const samples = Math.min(affordable, Viewer.FRAMING_FRAMES, last);
    const extent = Array.from({ length: samples + 1 }, (_, sample) => {
      scene.show(frames[Math.round((sample * last) / samples) || 0]);
      const active = scene.rows.filter((entity) => entity.active);
      if (this.recording.state.ground.tiles.size === 0)
        return scene.extentOf(active.length > 0 ? active : scene.rows);
      // A level that is walked on is framed without its scenery, such as a sky.
      const solid = active.filter(({ description }) => description.collider);
      return [...scene.extentOf(solid), ...active.map((entity) => scene.positionOf(entity))];
    }).flat();
    scene.show(shown);
    return extent;
  }

  /** A 2D scene is seen from the front, and a flat one such as a solar system from above. */
  #faceFlatScene() {
    const solid = this.scene.rows.filter(
      ({ description }) => !description.camera && !description.light,
    );
    const { low, high } = boxAround(this.scene.extentOf(solid));
    const [width, height, depth] = subtract(high, low);
    if (height > 0 && width > 0 && depth <= 0.05 * Math.min(width, height)) {
      this.viewport.gridNormal = 2;
      this.camera.turnTo(0, 0);
    } else if (height < 0.1 * Math.min(width, depth)) {
      this.camera.turnTo(this.camera.yaw, 0.62);
    }
  }

  #frameAll() {
    [this.#followed, this.#sought.followed] = [null, undefined];
    this.camera.frame(this.#extentOfRun(), 10);
    this.#requestDraw();
  }

  /** Frames the selected subtree, and keeps the camera with it from then on. */
  #frameSelection() {
    const { scene } = this;
    const entity = scene.find(this.#selected);
    if (!entity) return this.#frameAll();
    const position = scene.anchorOf(entity);
    let nearest = Infinity;
    for (const other of scene.rows) {
      nearest = Math.min(
        nearest,
        Math.hypot(...subtract(scene.positionOf(other), position)) || Infinity,
      );
    }
    const subtree = scene.rows.slice(entity.row, entity.end);
    this.camera.frame(scene.extentOf(subtree), Number.isFinite(nearest) ? 5 * nearest : 10);
    this.camera.zoom(1.5);
    this.#followed = { id: entity.id, position };
    this.#requestDraw();
  }

  /** Returns the entity that the camera follows, if this frame has it. */
  #follow() {
    const entity = this.scene.find(this.#followed?.id);
    if (!entity) return undefined;
    const position = this.scene.anchorOf(entity);
    this.camera.target = moved(position, subtract(this.camera.target, this.#followed.position), 1);
    this.#followed.position = position;
    return entity;
  }

  #requestDraw() {
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    requestAnimationFrame((time) => {
      this.#drawIsDue = false;
      this.timeline.advance(time);
      this.#draw();
    });
  }

  /** A restarted scene gives its entities other ids, so they are found again by their paths. */
  #show(frame) {
    const { scene } = this;
    const { run, structure } = this.recording.current;
    if (frame.run !== run) {
      const pathOf = (id) => scene.find(id) && scene.pathOf(scene.find(id));
      const { selected = pathOf(this.#selected), followed = pathOf(this.#followed?.id) } =
        this.#sought;
      this.#select(undefined);
      this.outliner.unfoldAll();
      [this.#followed, this.#sought] = [null, { selected, followed }];
    }
    scene.show(frame);
    if (frame.structure === structure) return;
    const [selected, followed] = [this.#sought.selected, this.#sought.followed].map(
      (path) => path && scene.findPath(path),
    );
    if (selected) this.#select(selected);
    if (!followed) return;
    this.#followed = { id: followed.id, position: this.camera.target };
    this.#sought.followed = undefined;
  }

  #draw() {
    const { scene, timeline } = this;
    if (this.recording.current !== timeline.frame) this.#show(timeline.frame);
    const followed = this.#follow();
    const layers = chosenLayers();
    this.outliner.update();
    this.inspector.update(this.#selected, layers);
    this.log.update(timeline.frame, layers, this.#selected);

    const remarks = this.viewport.draw(layers, scene.find(this.#selected));
    if (followed) remarks.unshift(`following ${shortWords(followed.label, 40)}`);
    byId("view-status").textContent = remarks.join(" · ");
    const entities = counted(scene.rows.length, "entity", "entities");
    byId("summary").textContent = `${entities} · ${counted(timeline.frames.at(-1).tick, "tick")}`;
  }
}
