// What the parts of the page share.
"use strict";

/** In place of an entity's index or id. */
const NONE = -1;

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** Red, green and blue from 0 to 1, of "#rrggbb". */
const channelsOf = (color) => color.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255);

const AXES = ["x", "y", "z"].map((id, axis) => ({
  id,
  name: ["Left", "Up", "Forward"][axis],
  color: themeColor(id),
}));

/** Each top-level tree is drawn in one of these. */
const TREE_COLORS = ["#6cc6ff", "#6fe0c0", "#ffa275", "#b9a2ff", "#c3e07a", "#ff92bb"];

/** By name, whether each of the header's switches is on. */
function chosenLayers() {
  const boxes = [...byId("layers").querySelectorAll("input")];
  return Object.fromEntries(boxes.map((box) => [box.name, box.checked]));
}

/** Makes an element. A string among the children is text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes.buffer;
}

function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}

/** At most nine characters or so. */
function shortNumber(number, decimals = 3) {
  const size = Math.abs(number);
  if (size >= 1e8) return number.toExponential(3).replace(/\.?0*e\+/, "e");
  if (size > 0 && size < 1e-4) return number.toExponential(2).replace(/\.?0*e/, "e");
  if (size < 0.1) return String(Number(number.toPrecision(3)));
  const wholeDigits = Math.max(1, Math.floor(Math.log10(size)) + 1);
  return String(Number(number.toFixed(clamp(7 - wholeDigits, 0, decimals))));
}

/** At most `longest` characters, as a reader counts them. */
function shortWords(words, longest) {
  if (words.length <= longest) return words;
  const kept = [];
  for (const { segment } of new Intl.Segmenter().segment(words)) {
    if (kept.push(segment) > longest) return `${kept.slice(0, longest - 1).join("")}…`;
  }
  return words;
}

/** How a trace names an entity, from its quoted path. */
const tracedName = ({ path }) => path.slice(1, -1) || "a destroyed entity";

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
