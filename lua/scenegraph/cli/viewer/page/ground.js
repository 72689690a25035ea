// The navigation meshes, as record/ground.lua wrote them, and the paths that are walked over them.
"use strict";

class Ground {
  static NONE = new Ground(new Map(), false);
  static COLOR = themeColor("ground");
  static PATH_COLOR = themeColor("path");
  static FAILED_COLOR = themeColor("x");
  static MOST_DRAWN = 3000;

  constructor(tiles, isBehind) {
    Object.assign(this, { tiles, isBehind });
  }

  /** The ground after a frame's changes. */
  after(change) {
    change.tiles ??= change.added.map(([number, text]) => [number, Ground.#polygonsOf(text)]);
    const tiles = new Map([...this.tiles, ...change.tiles]);
    for (const number of change.gone) tiles.delete(number);
    return new Ground(tiles, change.isBehind);
  }

  static #polygonsOf(text) {
    const tile = new Changes(fromBase64(text));
    const first = AXES.map(() => tile.double());
    const polygons = [];
    while (!tile.done) {
      const corner = () => first.map((base) => base + tile.single());
      polygons.push(Array.from({ length: tile.single() }, corner));
    }
    return polygons;
  }

  /** Draws the nearest polygons, and returns whether that is all. */
  draw(pen) {
    const { camera } = pen;
    const all = [...this.tiles.values()]
      .flat()
      .map((polygon) => polygon.map((corner) => camera.toView(corner)))
      .filter((polygon) => pen.maySee(polygon));
    if (all.length > Ground.MOST_DRAWN) all.sort((a, b) => a[0][2] - b[0][2]);
    const drawn = all.slice(0, Ground.MOST_DRAWN);
    for (const polygon of drawn) pen.fill(Ground.COLOR, 0.2, polygon);
    pen.stroke({ color: Ground.COLOR, alpha: 0.45 }, () => {
      for (const polygon of drawn) pen.path([...polygon, polygon[0]]);
    });
    return drawn.length === all.length;
  }
}

/** Draws the rest of each walker's path. If that falls short, dashes go on to the goal. */
function drawWalks(pen, scene, selected) {
  const { camera } = pen;
  for (const entity of scene.rows) {
    const walk = scene.factsOf(entity).activities?.find(({ kind }) => kind === "walk");
    if (!walk || !entity.active) continue;
    const points = [scene.positionOf(entity), ...pointsOf(walk.corners)].map((point) =>
      camera.toView(point),
    );
    const color = entity === selected ? Viewport.ACCENT : Ground.PATH_COLOR;
    pen.stroke({ color, width: entity === selected ? 2.5 : 1.5 }, () => pen.path(points));
    for (const corner of points.slice(1)) pen.dot(color, corner, 2.5);
    if (walk.reaches) continue;
    const goal = camera.toView(walk.goal);
    pen.stroke({ color: Ground.FAILED_COLOR, width: 1.5, dash: [3, 4] }, () =>
      pen.line(points.at(-1), goal),
    );
    pen.dot(Ground.FAILED_COLOR, goal, 5, true);
  }
}
