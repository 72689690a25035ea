// The panel that lists the current tick's errors, overlaps and casts.
"use strict";

class Log {
  static OVERLAP_COLOR = themeColor("collider");
  static ERROR_COLOR = themeColor("x");

  #source;

  constructor(scene, onSelect) {
    this.scene = scene;
    // Entries come and go while the run plays, so a press counts, and need not meet its release.
    for (const type of ["pointerdown", "click"]) {
      byId("entries").addEventListener(type, ({ target }) => {
        const entity = scene.find(target.entityId);
        if (entity) onSelect(entity);
      });
    }
  }

  /** With an entity selected, only the casts that involve it are listed. */
  update(frame, layers, selected) {
    const { casts } = this.scene.recording.state;
    const isShown = (cast) => selected === NONE || involves(cast, selected);
    const entries = [
      ...this.#listed(layers.errors && frame.errors, "error", Log.#error),
      ...this.#listed(layers.overlaps && frame.overlaps, "overlap", Log.#overlap),
      ...this.#listed(
        layers.casts && casts,
        "cast",
        (cast) => isShown(cast) && castInWords(this.scene, cast),
      ),
    ];
    const source = JSON.stringify([entries, this.scene.structure]);
    if (source === this.#source) return;
    this.#source = source;
    byId("log").hidden = entries.length === 0;
    byId("entries").replaceChildren(...entries.map((entry) => this.#item(entry)));
  }

  #listed(traced, noun, inWords) {
    if (!traced) return [];
    const more = traced.count - traced.list.length;
    const rest = more > 0 ? [{ parts: [`${counted(more, `more ${noun}`)}, not recorded`] }] : [];
    return [...traced.list.map(inWords).filter(Boolean), ...rest];
  }

  static #error({ message, entity }) {
    const [first, ...stack] = message.split("\n");
    return {
      color: Log.ERROR_COLOR,
      parts: [{ id: entity, name: first }],
      detail: stack.join("\n"),
    };
  }

  static #overlap({ trigger, other, begins }) {
    const [who, where] = [other, trigger].map((it) => ({ id: it.id, name: tracedName(it) }));
    return { color: Log.OVERLAP_COLOR, parts: [who, begins ? " entered " : " left ", where] };
  }

  /** A part is words, or an entity's { id, name }: a link, if that entity is in the scene. */
  #item({ color, parts, detail }) {
    const shown = parts.map((part) =>
      this.scene.find(part.id)
        ? element("button", { className: "link", entityId: part.id }, part.name)
        : (part.name ?? part),
    );
    const item = element("li", {}, ...shown, detail ? element("small", {}, detail) : "");
    item.style.borderColor = color ?? "";
    return item;
  }
}
