// The list of entities, with search. Only the rows in sight are elements.
"use strict";

class Outliner {
  static ROW_HEIGHT = 24;
  static INDENT = 12;
  static DEEPEST_INDENT = 10;

  #box = byId("outliner");
  #search = byId("search");
  #collapsed = new Set();
  #listed = [];
  #found = null;
  #selected = NONE;
  /** An entity that was selected after the search was typed. It is listed, match or not. */
  #revealed = NONE;
  #structure = NONE;

  constructor(scene, { onSelect, onFrame }) {
    this.scene = scene;
    this.onSelect = onSelect;
    const box = this.#box;
    box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
    // Rows come and go while the run plays, so a press is found by its height.
    box.addEventListener("mousedown", (event) => {
      const top = byId("rows").getBoundingClientRect().top;
      const entity = this.#listed[Math.floor((event.clientY - top) / Outliner.ROW_HEIGHT)];
      if (!entity || event.target === box) return;
      if (event.target.matches("[aria-expanded] > .twist")) this.#toggle(entity);
      else if (event.detail > 1) onFrame();
      else onSelect(entity);
    });
    box.addEventListener("keydown", (event) => this.#onKey(event));
    this.#search.addEventListener("input", () => {
      [box.scrollTop, this.#revealed] = [0, NONE];
      if (this.#search.value.trim()) this.#list();
      else this.select(this.#selected);
    });
    this.#search.addEventListener("keydown", (event) => this.#onSearchKey(event));
  }

  startSearch() {
    this.#search.focus();
    this.#search.select();
  }

  /** Enter and Down choose the best match, and Escape clears. All hand the keys back to the page. */
  #onSearchKey(event) {
    if (event.key === "Escape") {
      this.#search.value = "";
      this.select(this.#selected);
    } else if (
      !event.isComposing &&
      ["Enter", "ArrowDown"].includes(event.key) &&
      this.#found?.best
    ) {
      this.onSelect(this.#found.best);
    } else {
      return;
    }
    event.preventDefault();
    this.#box.focus();
  }

  /** Follows the scene's current frame. */
  update() {
    if (this.#structure !== this.scene.structure) this.#list();
  }

  /** Marks the entity of that id, and brings its row into sight. */
  select(id) {
    const entity = this.scene.find(id);
    this.#selected = this.#revealed = id;
    for (let above = entity?.parent; above; above = above.parent) this.#collapsed.delete(above.id);
    this.#list();
    const top = this.#listed.indexOf(entity) * Outliner.ROW_HEIGHT;
    const box = this.#box;
    if (top < 0) return;
    box.scrollTop = clamp(box.scrollTop, top + Outliner.ROW_HEIGHT - box.clientHeight, top);
    this.#draw();
  }

  /** The scene has started again, and its ids name other entities now. */
  unfoldAll() {
    this.#collapsed.clear();
  }

  #toggle({ id }) {
    if (!this.#collapsed.delete(id)) this.#collapsed.add(id);
    this.#list();
  }

  #onKey(event) {
    const entity = this.scene.find(this.#selected);
    const page = Math.max(Math.floor(this.#box.clientHeight / Outliner.ROW_HEIGHT) - 1, 1);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = { ...steps, End: Infinity, Home: -Infinity }[event.key];
    const opening = { ArrowRight: true, ArrowLeft: false }[event.key];
    if (step) {
      const listed = this.#listed;
      const next = listed[clamp(listed.indexOf(entity) + step, 0, listed.length - 1)];
      if (next) this.onSelect(next);
    } else if (entity && opening !== undefined) {
      const hasChildren = entity.end > entity.row + 1;
      if (hasChildren && this.#collapsed.has(entity.id) === opening) this.#toggle(entity);
      else if (!opening && entity.parent) this.onSelect(entity.parent);
    } else {
      return;
    }
    event.preventDefault();
  }

  #list() {
    const query = this.#search.value.trim();
    this.#structure = this.scene.structure;
    this.#found = query ? search(this.scene.rows, query) : null;
    this.#listed = query ? this.#matchesWithAncestors() : this.#unfolded();
    byId("matches").textContent = query
      ? counted(this.#found.matches.size, "match", "matches")
      : "";
    byId("rows").style.height = `${this.#listed.length * Outliner.ROW_HEIGHT}px`;
    this.#draw();
  }

  #matchesWithAncestors() {
    const kept = new Set();
    for (let entity of [...this.#found.matches, this.scene.find(this.#revealed)]) {
      for (; entity && !kept.has(entity); entity = entity.parent) kept.add(entity);
    }
    return this.scene.rows.filter((entity) => kept.has(entity));
  }

  #unfolded() {
    const { rows } = this.scene;
    const listed = [];
    for (let row = 0; row < rows.length;) {
      listed.push(rows[row]);
      row = this.#collapsed.has(rows[row].id) ? rows[row].end : row + 1;
    }
    return listed;
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#box;
    const first = Math.floor(scrollTop / Outliner.ROW_HEIGHT);
    const inSight = this.#listed.slice(first, first + clientHeight / Outliner.ROW_HEIGHT + 2);
    // Deep rows move left together, so that their names stay in sight.
    const shallowest = Math.min(...inSight.map((entity) => entity.depth));
    const shift = Math.max(shallowest - 2, 0);
    byId("rows").replaceChildren(
      ...inSight.map((entity, at) => this.#row(entity, first + at, shift)),
    );
  }

  #row(entity, place, shift) {
    const swatch = element("span", {
      className: entity.description.bounds ? "swatch boxed" : "swatch",
    });
    swatch.style.background = TREE_COLORS[entity.color];
    const row = element(
      "div",
      { className: "row", role: "treeitem", title: entity.label },
      element("span", { className: "twist" }),
      swatch,
      element("span", { className: "name" }, entity.label),
    );
    row.classList.toggle("missed", this.#found?.matches.has(entity) === false);
    row.classList.toggle("parked", !entity.active);
    if (entity.description.disabled) row.append(element("span", { className: "badge" }, "off"));
    if (entity.id === this.#selected) row.id = "selected-row";
    row.ariaLevel = entity.depth + 1;
    row.ariaSelected = entity.id === this.#selected;
    if (entity.end > entity.row + 1 && !this.#found) {
      row.ariaExpanded = !this.#collapsed.has(entity.id);
    }
    const indent = Math.min(entity.depth - shift, Outliner.DEEPEST_INDENT) * Outliner.INDENT;
    Object.assign(row.style, {
      top: `${place * Outliner.ROW_HEIGHT}px`,
      paddingLeft: `${6 + indent}px`,
    });
    return row;
  }
}
