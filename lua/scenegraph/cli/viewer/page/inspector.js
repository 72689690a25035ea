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

/** Its parts stay in place while the scene changes, so that a press and its release meet. */
class Inspector {
  /** For each part, what it was last filled from. */
  #sources = new Map();
  #origin;

  constructor(scene, onSelect) {
    this.scene = scene;
    byId("transforms").append(Inspector.#table("local"), Inspector.#table("global"));
    byId("origin").addEventListener("click", () => {
      const followed = scene.find(this.#origin);
      if (followed) onSelect(followed);
    });
  }

  /** `id` may be NONE, or an entity that this frame lacks. */
  update(id, layers) {
    const { scene } = this;
    const entity = scene.find(id);
    byId("inspector").hidden = id === NONE;
    byId("guide").hidden = id !== NONE;
    byId("facts").hidden = !entity;
    const { state } = scene.recording;
    this.#set("remark", Inspector.#remark(entity, entity && state.isRough(entity.index)));
    if (!entity) return;
    const { components, tags = [], origin } = entity.description;
    const chips = () => tags.map((tag) => element("span", { className: "chip" }, tag));
    const path = scene.pathOf(entity);
    const { fields } = scene.factsOf(entity);
    this.#set("name", entity.label);
    this.#set("path", path, () => Inspector.#path(path));
    for (const part of ["local", "global"])
      this.#fill(byId(part), state.transform(entity.index, Channel[part]));
    this.#showOrigin(origin);
    this.#set("components", JSON.stringify([components, fields]), () =>
      Inspector.#components(components, fields),
    );
    this.#showActivities(layers.activities ? activitiesInWords(scene, entity) : []);
    this.#set("tags", JSON.stringify(tags), chips);
    byId("tags").parentElement.hidden = tags.length === 0;
  }

  /** Fills a part again only if `source` is new. */
  #set(id, source, makeChildren = () => [source]) {
    if (this.#sources.get(id) === source) return;
    this.#sources.set(id, source);
    byId(id).replaceChildren(...makeChildren());
  }

  static #remark(entity, isRough) {
    if (!entity) return "It is not in the scene at this tick.";
    const parked = entity.description.disabled ? "It is disabled" : "An ancestor is disabled";
    if (!entity.active) return `${parked}, so it is drawn only when selected.`;
    return isRough ? "It moves in a crowd, so its last digits are rough." : "";
  }

  /** A title, over names and values in turn. */
  static #card(title, terms) {
    const term = (words, at) => element(at % 2 ? "dd" : "dt", {}, words);
    return [
      element("span", { className: "chip" }, title),
      terms?.length ? element("dl", { className: "fields" }, ...terms.map(term)) : "",
    ];
  }

  #showActivities(activities) {
    this.#set("activities", JSON.stringify(activities), () =>
      activities.flatMap(([title, ...terms]) => Inspector.#card(title, terms)),
    );
    byId("activities").parentElement.hidden = activities.length === 0;
  }

  static #components(names, fields) {
    const parts = names.flatMap((name, at) => Inspector.#card(name, fields?.[at]));
    if (!fields) parts.push(element("p", {}, "Fields are left out this deep in a large scene."));
    return names.length ? parts : ["None"];
  }

  #showOrigin(origin) {
    const followed = this.scene.find(origin);
    const unseen = origin === "lua" ? "A Lua object" : "An entity that is not shown";
    this.#origin = origin;
    this.#set("origin", followed ? this.scene.pathOf(followed) : unseen);
    byId("origin").disabled = !followed;
    byId("origin").parentElement.hidden = origin === undefined;
  }

  /** Its lines break after a dot where they can. */
  static #path(path) {
    const steps = path.length < 1000 ? path.split(/(?<=\.)/) : [path];
    return steps.flatMap((step) => [step, element("wbr")]);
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
    // What rounding leaves of a zero is shown as zero.
    const noise = Math.min(1e-13 * Math.hypot(...position), 1e-9);
    const angle = (degrees) => (Math.abs(degrees) < 5e-5 ? 0 : degrees);
    const cells = [
      ...position.map((number) => [shortNumber(Math.abs(number) < noise ? 0 : number), number]),
      ...eulerDegrees(rotation).map((number) => [
        `${shortNumber(angle(number), 2)}°`,
        number.toFixed(4),
      ]),
      ...scale.map((number) => [shortNumber(number), number]),
    ];
    table.querySelectorAll("tbody td").forEach((cell, at) => {
      [cell.textContent, cell.title] = cells[at];
    });
  }
}
