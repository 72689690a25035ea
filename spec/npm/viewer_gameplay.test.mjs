// Tracking down a blocked line of sight and a missed trigger.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  find,
  folder,
  open,
  picture,
  pixelOf,
  script,
  scrub,
  settle,
  view,
} from "./viewer_support.mjs";

const YARD = `
local level = world:Spawn{ Name = "Level", Components = { sg.navigation_component{} } }
local function box(name, at, size, trigger)
  local half = sg.vector3(size) / 2
  return world:Spawn{ Name = name, Parent = level, Translation = at, Components = {
    sg.collider_component{ Size = size, Trigger = trigger },
    not trigger and sg.mesh_component{ Bounds = { Min = -half, Max = half } } or nil } }
end
box("Floor", { 0, -0.5, 0 }, { 20, 1, 20 })
local wall = box("<b>Wall", { 0, 1, -4 }, { 1, 2, 8 })
box("Alarm", { 0, 1.5, 1.5 }, { 3, 2.8, 2.6 }, true)
local hero = world:Spawn{ Name = "Hero", Translation = { 6, 0, -2 } }
local guard = sg.component:Extend("guard", { Requires = { sg.character_component } })
function guard:OnBeginSimulation()
  sg.StartRoutine(self, "Chase")
  sg.After(self, 1.5, "Fail")
  sg.After(self, 4, function() wall:Destroy() end)
end
function guard:Chase() return self.Entity:GetComponent(sg.character_component):GoTo(hero), "Rest" end
function guard:Rest() return 60 end
function guard:Fail() error("<i>oops") end
function guard:OnPostPhysics()
  local eye = self.Entity.GlobalPosition + sg.vector3(0, 1, 0)
  world:Raycast(eye, 1, 0, 0, 12, { Ignore = self.Entity })
  world:SphereCast(eye, 0.5, -1, 0, 0, 2, { Ignore = self.Entity })
  world:ShapeCast(self.Entity, 0, 0, -1, 1)
end
local body = world:Spawn{ Name = "Guard", Translation = { -6, 0, -2 }, Components = { guard{} } }
world:Load("docs/hero.gltf", { Parent = body }):Play(1, { Loop = true })
world:Spawn{ Name = "Sky", Components = {
  sg.mesh_component{ Bounds = { Min = { -999, -999, -999 }, Max = { 999, 999, 999 } } } } }
world.OnError = function() end`;

const entries = (page) => page.locator("#entries li").allTextContents();
const toggle = (page, layer) =>
  page
    .locator("#layers")
    .getByText(layer)
    .click()
    .then(() => settle(page));
const tickOf = async (page) => Number((await page.textContent("#clock")).match(/\d+/));

/** The colours on the timeline's top and bottom edges. */
const marks = (page) =>
  page.$eval("#events", (canvas) =>
    [1, canvas.height - 2].map((y) =>
      canvas
        .getContext("2d")
        .getImageData(0, y, canvas.width, 1)
        .data.some((part) => part > 0),
    ),
  );

test("casts, navigation and paths are drawn, listed, and can be switched off", () =>
  view("gameplay", script(YARD), [], async (page) => {
    await scrub(page, 1);
    assert.ok((await page.evaluate(() => viewer.camera.distance)) < 200, "it frames the sky");
    const [ray, ...others] = await entries(page);
    assert.match(ray, /^Raycast by Guard hit Level.<b>Wall at 5.4\d*scene.lua:\d+$/);
    assert.match(others.join(), /SphereCast by Guard hit nothing within 2.*ShapeCast/);
    const all = await picture(page);
    for (const layer of ["Casts", "Navigation", "Paths"]) {
      await toggle(page, layer);
      assert.notEqual(await picture(page), all, layer);
      assert.equal((await entries(page)).length, layer === "Casts" ? 0 : 3);
      await toggle(page, layer);
    }
    await page.locator("#entries").getByText("Wall").click();
    await settle(page);
    assert.equal(await page.textContent("#path"), "Level.<b>Wall");
    assert.equal((await entries(page)).length, 1);
    assert.equal(await page.locator("b, i").count(), 0);

    const area = () =>
      page.evaluate(() => {
        const fan = ([a, ...rest]) =>
          rest
            .slice(1)
            .map((c, at) => Math.abs(cross(subtract(rest[at], a), subtract(c, a))[1]) / 2);
        const polygons = [...viewer.recording.state.ground.tiles.values()].flat();
        return polygons.flatMap(fan).reduce((sum, part) => sum + part);
      });
    const walled = await area();
    await scrub(page, 300);
    const cleared = await area();
    assert.ok(
      cleared > 18.5 ** 2 && cleared < 19.5 ** 2 && cleared - walled > 8,
      `${walled} ${cleared}`,
    );
    await scrub(page, 2);
    assert.equal(await area(), walled);
  }));

test("the selected entity's walk, routine, timers and playbacks follow the tick", () =>
  view("activities", script(YARD), [], async (page) => {
    const activities = async () =>
      (await page.locator("#activities .chip, #activities dl > *").allTextContents()).join(" ");
    await find(page, "Guard");
    await scrub(page, 30);
    const early = await activities();
    for (const words of [
      "Walk To Hero State on its way",
      "Routine of guard Step Chase Waits for a walk Then Rest",
      "Timer of guard Calls Fail Due in 1.00 s",
      "Calls a function Due in 3.50 s",
      "on layer 1, looping Time 0.50 of",
    ]) {
      assert.ok(early.includes(words), `${words} in ${early}`);
    }
    await scrub(page, 300);
    assert.match(
      await activities(),
      /^Routine of guard Step Rest Waits for 5\d.\d\d s Then it ends/,
    );
    await toggle(page, "Activities");
    assert.ok(await page.isHidden("#activities"));
  }));

test("overlaps and errors mark the timeline, and the keys go to them", () =>
  view("marks", script(YARD), [], async (page) => {
    assert.deepEqual(await marks(page), [true, true]);
    await toggle(page, "Casts");
    const visited = [];
    for (let mark = 0; mark < 4; mark++) {
      await page.keyboard.press("]");
      await settle(page);
      visited.push(...(await entries(page)).map((words) => words.replace(/ +at scene.*/s, "")));
    }
    assert.deepEqual([...new Set(visited)].sort(), [
      "Guard entered Level.Alarm",
      "Guard left Level.Alarm",
      "scene.lua:22: <i>oops (in a timer of guard on 'Guard')",
    ]);
    await toggle(page, "Overlaps");
    assert.deepEqual(await marks(page), [true, false]);
    await scrub(page, 300);
    await page.keyboard.press("[");
    assert.equal(await tickOf(page), 90);
    await toggle(page, "Errors");
    assert.deepEqual([await marks(page), await entries(page)], [[false, false], []]);
  }));

test("a run that fails has a page up to the error, with that marked", () => {
  const scene = script(`world.Physics = function() assert(world.Time < 2.01, "bang") end`);
  const path = join(folder, "failed.html");
  assert.equal(spawnSync("scripts/scenegraph", ["view", scene, "-o", path]).status, 1);
  return open("failed", pathToFileURL(path).href, async (page) => {
    assert.match(await page.textContent("#summary"), /120 ticks/);
    assert.match(await page.textContent(".problem"), /bang \(in Physics\) \(in tick 121\)/);
    assert.deepEqual(await marks(page), [true, false]);
    await scrub(page, 120);
    assert.match((await entries(page))[0], /bang/);
  });
});

test("a click selects a trigger before a floor, and a crate inside that trigger", () => {
  // A ramp whose mesh rises along x, from (0, 0, 0) to (1, 1, 1).
  const corners = new Float32Array([0, 0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1]);
  const [ramp, byteLength] = [join(folder, "ramp.gltf"), corners.byteLength];
  const bounds = { min: [0, 0, 0], max: [1, 1, 1] };
  writeFileSync(join(folder, "ramp.bin"), corners);
  writeFileSync(
    ramp,
    JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", ...bounds }],
      bufferViews: [{ buffer: 0, byteLength }],
      buffers: [{ uri: "ramp.bin", byteLength }],
    }),
  );
  const scene = script(`${YARD}
    local function ramp(name, at, scale)
      local node = world:Load([[${ramp}]], { Colliders = true }).Nodes[1]
      node.Name, node.LocalPosition, node.LocalScale = name, at, scale
      return node
    end
    ramp("Hill", { -10, 0.1, 3 }, { 7, 4, 7 })
    box("Gate", { -10.5, 1.5, 7 }, { 4, 2, 3 }, true)
    box("Pot", { 8, 0.25, -6 }, { 1.4, 0.5, 1.4 })
    ramp("Unseen", { 5, 1, -9 }, 4):GetComponent(sg.mesh_component).Visible = false
    box("Tile", { 0, 0.02, 1.5 }, { 2, 0.04, 2 })
    box("Crate", { 0.9, 2.2, 2.2 }, { 0.9, 0.9, 0.9 })
    world:Spawn{ Name = "Ball", Translation = { 6, 2, 6 }, Components = {
      sg.collider_component{ Shape = "sphere", Radius = 2 } } }`);
  return view("picked", scene, ["--ticks", 0], async (page) => {
    for (const layer of ["Names", "Axes"]) await toggle(page, layer);
    await page.evaluate(() => viewer.camera.turnTo(0, Math.PI / 2));
    await page.click("#frame-all");
    await settle(page);
    for (const [point, expected] of [
      [[-0.8, 0.04, 0.8], "Level.Alarm"],
      [[1.25, 2.65, 2.55], "Level.Crate"],
      [[7.2, 2, 7.2], "Ball"],
      [[7.95, 2, 7.95], "Level.Floor"],
      [[-9, 2.5, 7], "Level.Gate"],
      [[-5, 3, 8], "Hill"],
      [[7, 3, -7], "Unseen"],
      [[8.4, 0.5, -5.6], "Level.Pot"],
    ]) {
      await page.mouse.click(...(await pixelOf(page, point)));
      assert.equal(await page.textContent("#path"), expected);
    }

    await find(page, "Alarm");
    const [x, y] = await pixelOf(page, [-1.5, 2.9, 1.5]);
    const accents = await page.$eval(
      "#view",
      (canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const { data } = canvas.getContext("2d").getImageData(x - left - 2, y - top - 8, 4, 16);
        return data.filter((red, at) => at % 4 === 0 && red > 240 && data[at + 2] < 110).length;
      },
      [x, y],
    );
    assert.ok(accents > 8, "the selected shape does not stand out");
  });
});
