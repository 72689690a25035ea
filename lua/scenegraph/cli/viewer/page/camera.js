// An orbiting camera. All of it is float64, and the target is subtracted first, so a small thing
// far from zero is as steady as one beside it.
"use strict";

class Camera {
  static LENS = 1.5; // the focal length, in view heights
  static FILL = 0.86; // how much of the view a framed scene takes
  static RADIANS_PER_PIXEL = 0.006;

  target = [0, 0, 0];
  distance = 10;

  constructor() {
    this.resize(1, 1);
    this.turnTo(0.95, 0.42);
  }

  resize(width, height) {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.focal = Camera.LENS * this.height;
  }

  turnTo(yaw, pitch) {
    this.yaw = yaw;
    this.pitch = clamp(pitch, -Math.PI / 2, Math.PI / 2);
    const [sinYaw, cosYaw] = [Math.sin(yaw), Math.cos(yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    this.right = [cosYaw, 0, -sinYaw];
    this.up = [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch];
    this.back = [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch];
  }

  orbit(across, down) {
    const rate = Camera.RADIANS_PER_PIXEL;
    this.turnTo(this.yaw - across * rate, this.pitch + down * rate);
  }

  pan(across, down) {
    const step = this.distance / this.focal;
    this.target = moved(moved(this.target, this.right, -across * step), this.up, down * step);
  }

  /** It stops where float64 can no longer tell two pixels apart. */
  zoom(factor) {
    const nearest = Math.max(Math.hypot(...this.target) * 1e-13, 1e-12);
    this.distance = clamp(this.distance * factor, nearest, 1e300);
  }

  /** Fits the points in the view. Where they are all one, it stands `fallback` away. */
  frame(points, fallback) {
    if (points.length === 0) return;
    const { low, high } = boxAround(points);
    this.target = low.map((value, axis) => value / 2 + high[axis] / 2);
    const offsets = points.map((point) => subtract(point, this.target));
    const depths = offsets.map((offset) => dot(offset, this.back));

    // The two sides of the view close in on the points, first across and then up.
    let distance = depths.reduce((most, depth) => Math.max(most, 1.25 * depth), 0);
    for (const [side, pixels] of [
      [this.right, this.width],
      [this.up, this.height],
    ]) {
      const slope = (Camera.FILL * pixels) / 2 / this.focal;
      let [least, most] = [Infinity, -Infinity];
      offsets.forEach((offset, at) => {
        least = Math.min(least, dot(offset, side) - slope * depths[at]);
        most = Math.max(most, dot(offset, side) + slope * depths[at]);
      });
      this.target = moved(this.target, side, (least + most) / 2);
      distance = Math.max(distance, (most - least) / 2 / slope);
    }
    this.distance = distance || fallback;
    this.zoom(1);
  }

  /** A world point as right, up and depth, seen from the eye. */
  toView(point) {
    const offset = subtract(point, this.target);
    return [dot(offset, this.right), dot(offset, this.up), this.distance - dot(offset, this.back)];
  }

  /** A world direction likewise. */
  turnToView(direction) {
    return [dot(direction, this.right), dot(direction, this.up), -dot(direction, this.back)];
  }

  screenX(view) {
    return this.width / 2 + (view[0] / view[2]) * this.focal;
  }

  screenY(view) {
    return this.height / 2 - (view[1] / view[2]) * this.focal;
  }
}
