// Opens the viewer's pages in headless Chromium. Each leaves a picture in build/screenshots/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const FOX = "../shared/gltf/Fox.glb";
export const folder = mkdtempSync(join(tmpdir(), "viewer-"));
/** The browser's remarks on reading pixels, and the requests of a page whose command has ended. */
const EXPECTED = /GPU stall due to ReadPixels|willReadFrequently|net::ERR_(CONNECTION|EMPTY)/;
let browser;

export const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

let skipped = 0;

/** The options of a test that reads a sample from ../shared. spec/support/shared.lua has the rule. */
export function needs(path) {
  const list = process.env.SCENEGRAPH_SKIPPED;
  if (existsSync(path) || (process.env.CI && !list)) return {};
  if (list) appendFileSync(list, `${relative(".", process.argv[1])}\t${++skipped}\n`);
  return { skip: `${path} is absent` };
}

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export const command = (...words) =>
  execFileSync("scripts/scenegraph", words.map(String), { stdio: "pipe", maxBuffer: 1e8 });

export function script(body) {
  const path = join(folder, "scene.lua");
  writeFileSync(path, `local world = sg.world()\n${body}\nreturn world`);
  return path;
}

/** Opens a page, hands it to `check`, and fails on any error, dialog or request to elsewhere. */
export async function open(name, url, check, { width = 1280, before } = {}) {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--enable-unsafe-swiftshader"], // WebGL without a graphics card
  });
  const offline = url.startsWith("file:");
  const page = await browser.newPage({ viewport: { width, height: 720 }, offline });
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.stack));
  page.on("console", (message) => !EXPECTED.test(message.text()) && surprises.push(message.text()));
  page.on("dialog", (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => !request.url().startsWith(url) && surprises.push(request.url()));
  try {
    if (before) await page.addInitScript(before);
    await page.goto(url);
    await page.waitForFunction(() => viewer);
    await settle(page);
    await check(page);
    await page.screenshot({ path: `build/screenshots/${name}.png` });
  } finally {
    await page.close();
    assert.deepEqual(surprises, []);
  }
}

/** Records the scene, and opens its page from the disk. */
export function view(name, scene, flags, check, options) {
  const path = join(folder, `${name}.html`);
  command("view", scene, "-o", path, ...flags);
  return open(name, pathToFileURL(path).href, check, options);
}

export const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
export const names = (page) => page.locator(".row .name").allTextContents();
export const row = (page, name) => page.getByRole("treeitem").getByText(name, { exact: true });
export const picture = (page) =>
  settle(page).then(() => page.$eval("#view", (view) => view.toDataURL()));

export async function scrub(page, tick) {
  await page.fill("#scrubber", String(tick));
  await settle(page);
}

/** Position, rotation and scale, from the cells' tooltips. */
export const shown = (page, id) =>
  page.$$eval(`#${id} tbody td`, (cells) => cells.map((c) => +c.title));

/** Where each entity is drawn, as shares of the view's width and height. */
export const places = (page) =>
  page.evaluate(() => {
    const { scene, camera } = viewer;
    const entries = scene.rows
      .filter((entity) => entity.active)
      .map((entity) => {
        const view = camera.toView(scene.positionOf(entity));
        const place = [camera.screenX(view) / camera.width, camera.screenY(view) / camera.height];
        return [scene.pathOf(entity), place];
      });
    return Object.fromEntries(entries);
  });

export async function assertFramed(page) {
  const all = Object.values(await places(page));
  assert.ok(
    all.flat().every((share) => share > 0 && share < 1),
    "something is out of the view",
  );
  const spread = (axis) =>
    Math.max(...all.map((p) => p[axis])) - Math.min(...all.map((p) => p[axis]));
  assert.ok(Math.max(spread(0), spread(1)) > 0.25, "the scene is a speck");
}

/** The page must have what `tree` prints for that tick. */
export async function assertAgreesWithTree(page, scene, tick, flags = []) {
  await scrub(page, tick);
  const { entities } = JSON.parse(command("tree", scene, "--json", "--ticks", tick, ...flags));
  const actual = await page.evaluate(() =>
    viewer.scene.rows.map((entity) => [
      viewer.scene.pathOf(entity),
      ...[Channel.local, Channel.global].map((at) => viewer.recording.transform(entity.index, at)),
    ]),
  );
  const pose = ({ translation, rotation, scale }) => ({
    position: translation,
    rotation: rotation.map(Math.fround),
    scale,
  });
  const plain = (value) => JSON.parse(JSON.stringify(value)); // minus zero is zero
  const expected = entities.map((e) => [e.path, pose(e.local), pose(e.global)]);
  assert.equal(actual.length, expected.length);
  actual.forEach((entity, at) => assert.deepEqual(plain(entity), plain(expected[at])));
}

/** Where a point of the world is in the window. */
export const pixelOf = (page, point) =>
  page.evaluate((point) => {
    const { camera } = viewer;
    const { left, top } = byId("view").getBoundingClientRect();
    return [
      left + camera.screenX(camera.toView(point)),
      top + camera.screenY(camera.toView(point)),
    ];
  }, point);

/** Selects by the search box. */
export async function find(page, query) {
  await page.fill("#search", query);
  await page.press("#search", "Enter");
  await settle(page);
}
