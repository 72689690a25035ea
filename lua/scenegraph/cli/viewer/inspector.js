// The panel about the selected entity.
"use strict";

/** Degrees about the fixed Left, Up and Forward axes, the smaller of the two sets that fit. */
function eulerDegrees([x, y, z, w]) {
  const cosUp = Math.hypot(w * w + x * x - y * y - z * z, 2 * (x * y + z * w));
  const up = Math.atan2(2 * (w * y - x * z), cosUp);
  const atPole = cosUp < 1e-5;
  const left = atPole ? 0 : Math.atan2(2 * (y * z + x * w), w * w - x * x - y * y + z * z);
  const forward = atPole
    ? Math.atan2(2 * (z * w - x * y), w * w - x * x + y * y - z * z)
    : Math.atan2(2 * (x * y + z * w), w * w + x * x - y * y - z * z);
  const opposite = (angle) => angle - (angle < 0 ? -Math.PI : Math.PI);
  const isSmaller = Math.abs(left) + Math.abs(up) + Math.abs(forward) <= 1.5 * Math.PI;
  const angles = isSmaller
    ? [left, up, forward]
    : [opposite(left), -opposite(up), opposite(forward)];
  return angles.map((angle) => (angle * 180) / Math.PI);
}

class Inspector {
  #panel = byId("inspector");
  #shown = "";
  #fields;

  constructor(scene, onSelect) {
    this.scene = scene;
    this.onSelect = onSelect;
  }

  /** `index` may be NONE, or an entity that this frame lacks. */
  update(index) {
    const { scene } = this;
    const entity = scene.find(index);
    this.#panel.hidden = index === NONE;
    byId("guide").hidden = index !== NONE;
    if (entity) this.label = entity.label;
    if (this.#shown !== `${index} ${scene.structure}`) {
      this.#shown = `${index} ${scene.structure}`;
      const absent = element("p", {}, "It is not in the scene at this tick.");
      const facts = entity ? this.#facts(entity) : [absent];
      this.#panel.replaceChildren(element("h2", {}, this.label ?? ""), ...facts);
    }
    if (!entity) return;
    for (const id of ["local", "global"]) {
      this.#fill(byId(id), scene.recording.transform(index, Channel[id]));
    }
    this.#listComponents(entity.description.components, scene.recording.fields(index));
  }

  #listComponents(names, fields) {
    const list = byId("components");
    if (list.hasChildNodes() && fields === this.#fields) return;
    this.#fields = fields;
    const term = (words, at) => element(at % 2 ? "dd" : "dt", {}, words);
    const parts = names.flatMap((name, at) => [
      element("span", { className: "chip" }, name),
      fields?.[at].length ? element("dl", { className: "fields" }, ...fields[at].map(term)) : "",
    ]);
    if (!fields) parts.push(element("p", {}, "Fields are left out this deep in a large scene."));
    list.replaceChildren(...(names.length ? parts : ["None"]));
  }

  #facts(entity) {
    const { tags, disabled } = entity.description;
    const section = (title, ...content) => [element("h3", {}, title), ...content];
    const chips = (id, words) =>
      element("div", { id }, ...words.map((word) => element("span", { className: "chip" }, word)));
    const parked = disabled ? "It is disabled" : "An ancestor is disabled";
    return [
      Inspector.#path(this.scene.pathOf(entity)),
      ...(entity.active ? [] : [element("p", {}, `${parked}, so it is drawn only when selected.`)]),
      Inspector.#table("local"),
      Inspector.#table("global"),
      ...(entity.origin === NONE ? [] : section("Origin", this.#origin(entity))),
      ...section("Components", element("div", { id: "components" })),
      ...(tags.length ? section("Tags", chips("tags", tags)) : []),
    ];
  }

  #origin({ origin }) {
    const followed = this.scene.find(origin);
    if (!followed) return origin === LUA_ORIGIN ? "A Lua object" : "An entity that is not shown";
    const onclick = () => this.onSelect(followed);
    return element(
      "button",
      { id: "origin", className: "link", onclick },
      this.scene.pathOf(followed),
    );
  }

  /** Its lines break after a dot where they can. */
  static #path(path) {
    const steps = path.length < 1000 ? path.split(/(?<=\.)/) : [path];
    return element("code", { id: "path" }, ...steps.flatMap((step) => [step, element("wbr")]));
  }

  static #table(id) {
    const headings = AXES.map((axis) => element("th", { className: axis.id }, axis.name));
    const row = (name) =>
      element("tr", {}, element("th", {}, name), ...AXES.map(() => element("td")));
    return element(
      "table",
      { id },
      element("caption", {}, `${id} transform`),
      element("thead", {}, element("tr", {}, element("td"), ...headings)),
      element("tbody", {}, ...["Position", "Rotation", "Scale"].map(row)),
    );
  }

  /** Each cell's tooltip has all the digits. */
  #fill(table, { position, rotation, scale }) {
    const tiny = (number) => number !== 0 && Math.abs(number) < 1e-3;
    const cells = [
      ...position.map((number) => [shortNumber(number), number]),
      ...eulerDegrees(rotation).map((number) => [`${shortNumber(number, 2)}°`, number.toFixed(4)]),
      ...scale.map((number) => [
        tiny(number) ? number.toExponential(2) : shortNumber(number),
        number,
      ]),
    ];
    table.querySelectorAll("tbody td").forEach((cell, at) => {
      [cell.textContent, cell.title] = cells[at];
    });
  }
}
