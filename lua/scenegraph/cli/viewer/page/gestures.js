// Turns the mouse and touches on the view into camera moves and clicks.
"use strict";

const CLICK_SLACK = 4;
const ZOOM_PER_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

function listenForGestures(canvas, camera, { onMove, onClick, onDoubleClick }) {
  const pointers = new Map();
  let travelled = 0;

  const spread = () => {
    const [a, b] = pointers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travelled = pointers.size > 1 ? Infinity : 0;
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const spreadBefore = pointers.size > 1 && spread();
    pointers.set(event.pointerId, event);
    travelled += Math.hypot(across, down);
    if (spreadBefore) {
      camera.zoom(spreadBefore / spread());
      camera.pan(across / 2, down / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      camera.pan(across, down);
    } else {
      camera.orbit(across, down);
    }
    onMove();
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("click", (event) => {
    // The first click may move the labels, so the second of a pair does not pick again.
    if (travelled < CLICK_SLACK && event.detail < 2) onClick(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("dblclick", onDoubleClick);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1);
    camera.zoom(Math.exp(pixels * ZOOM_PER_PIXEL));
    onMove();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
