// What the parts of the page share.
"use strict";

/** In place of an entity's index. The last two stand only for origins. */
const NONE = -1;
const LUA_ORIGIN = -2;
const UNSEEN_ORIGIN = -3;

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

const AXES = ["x", "y", "z"].map((id, axis) => ({
  id,
  name: ["Left", "Up", "Forward"][axis],
  color: themeColor(id),
}));

/** Each top-level tree is drawn in one of these. */
const TREE_COLORS = ["#6cc6ff", "#6fe0c0", "#ffa275", "#b9a2ff", "#c3e07a", "#ff92bb"];

/** Makes an element. A string among the children is text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}

/** At most nine characters or so. */
function shortNumber(number, decimals = 3) {
  const size = Math.abs(number);
  if (size >= 1e8) return number.toExponential(3).replace(/\.?0*e\+/, "e");
  const wholeDigits = Math.max(1, Math.floor(Math.log10(size)) + 1);
  return String(Number(number.toFixed(clamp(7 - wholeDigits, 0, decimals))));
}

/** Matches a canvas's pixels to the screen's, and clears it. Drawing is in CSS pixels. */
function prepareCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const ratio = window.devicePixelRatio;
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return { context, width, height };
}

/** A power of ten: "0.01", "1000", "1e12". */
function shortPower(number) {
  const exponent = Math.round(Math.log10(number));
  return Math.abs(exponent) > 4 ? `1e${exponent}` : String(Number(`1e${exponent}`));
}
