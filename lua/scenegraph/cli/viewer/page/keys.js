// The keys that work anywhere on the page.
"use strict";

const KEY_PIXELS = 24;
const KEY_ZOOM = 1.25;
const KEY_DIRECTIONS = {
  arrowleft: [1, 0],
  arrowright: [-1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
  j: [1, 0],
  l: [-1, 0],
  i: [0, 1],
  k: [0, -1],
};

/** `actions` are by key, in lower case. The camera's keys are added to them. */
function listenForKeys(actions, camera, onMove) {
  // Space presses a control only for someone who came to it by Tab.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false), true);

  const cameraAction = (key, shiftKey) => {
    const zoom = { "+": 1 / KEY_ZOOM, "=": 1 / KEY_ZOOM, "-": KEY_ZOOM }[key];
    const pixels = KEY_DIRECTIONS[key]?.map((sign) => sign * KEY_PIXELS);
    if (!zoom && !pixels) return undefined;
    return () => {
      if (zoom) camera.zoom(zoom);
      else camera[shiftKey ? "pan" : "orbit"](...pixels);
      onMove();
    };
  };

  document.addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    const key = event.key.toLowerCase();
    isTabbing ||= key === "tab";
    if (event.defaultPrevented || ctrlKey || metaKey || altKey || target.matches("#search")) return;
    if (target.matches("select") && key.startsWith("arrow")) return;
    if (key === " " && target.matches("button, select, [type=checkbox]")) {
      if (isTabbing) return;
      target.blur();
    }
    const action = actions[key] ?? cameraAction(key, event.shiftKey);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
