// What helps the eye and is not the scene: the grid and the compass.
"use strict";

const GRID_COLOR = "#8296c4";
const GRID_REACH = 0.62; // its radius, in camera distances
const GRID_FADES = 6;

/** Draws a grid on the plane through zero that `normal` (an axis) stands on. Returns its step. */
function drawGrid(pen, normal) {
  const { camera } = pen;
  const radius = GRID_REACH * camera.distance;
  const step = 10 ** Math.ceil(Math.log10(radius / 30));
  const [first, second] = [0, 1, 2].filter((axis) => axis !== normal);

  const traceLine = (across, along, number, reach) => {
    const offset = number * step - camera.target[across];
    const half = Math.sqrt(reach * reach - offset * offset);
    if (!(half > 0)) return;
    const [from, to] = [-half, half].map((end) => {
      const point = [0, 0, 0];
      point[across] = number * step;
      point[along] = camera.target[along] + end;
      return camera.toView(point);
    });
    pen.line(from, to);
  };

  // Discs of growing size, one over another, make it fade outwards.
  for (let fade = 1; fade <= GRID_FADES; fade++) {
    const reach = radius * (0.4 + (0.6 * fade) / GRID_FADES);
    for (const [across, along] of [
      [first, second],
      [second, first],
    ]) {
      const middle = Math.round(camera.target[across] / step);
      const count = Math.ceil(reach / step);
      for (const major of [false, true]) {
        pen.stroke({ color: GRID_COLOR, alpha: major ? 0.05 : 0.026 }, () => {
          for (let offset = -count; offset <= count; offset++) {
            const number = middle + offset;
            if ((number % 10 === 0) === major) traceLine(across, along, number, reach);
          }
        });
      }
      pen.stroke({ color: AXES[along].color, alpha: 0.06 }, () =>
        traceLine(across, along, 0, reach),
      );
    }
  }
  return step;
}

function drawCompass({ camera, context }) {
  const [x, y, length] = [78, camera.height - 48, 24];
  Object.assign(context, {
    textAlign: "center",
    font: "10px system-ui, sans-serif",
    lineWidth: 1.5,
  });
  context.setLineDash([]);
  AXES.forEach(({ name, color }, axis) => {
    const [across, down] = [camera.right[axis], -camera.up[axis]];
    const size = Math.hypot(across, down);
    Object.assign(context, { strokeStyle: color, fillStyle: color, globalAlpha: 0.9 });
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + across * length, y + down * length);
    context.stroke();
    if (size < 0.2) return;
    const gap = 4 + context.measureText(name).width / 2;
    context.fillText(name, x + across * (length + gap / size), y + down * (length + 9 / size));
  });
}
