// The viewer as someone new uses it: the mouse, the keys, a phone, and scenes that keep changing.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAgreesWithTree,
  command,
  find,
  names,
  pixelOf,
  row,
  script,
  scrub,
  settle,
  view,
} from "./viewer_support.mjs";

const TANK = "scripts/examples/tank.lua";
const path = (page) => page.textContent("#path");
const counts = async (page) => (await page.textContent("#counts")).match(/\d+/g).map(Number);
const status = (page) => settle(page).then(() => page.textContent("#view-status"));

/** WCAG's ratio between an element's text and the panels. */
const contrast = (page, selector) =>
  page.$eval(selector, (element) => {
    const light = (color) =>
      color
        .match(/[\d.]+/g)
        .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const { color, opacity } = getComputedStyle(element);
    return (
      (opacity * light(color)) / light(getComputedStyle(element.closest("footer")).backgroundColor)
    );
  });

test("a pooled shell marks the timeline and its row, and its trail breaks", () =>
  view("pool", TANK, [], async (page) => {
    const marks = (tick) =>
      page.$eval(
        "#events",
        (canvas, tick) => {
          const x = 2 + (tick / 300) * (canvas.width - 4);
          const alpha = (y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[3];
          return [-5, 5].map((by) => alpha(canvas.height / 2 + by) > 0);
        },
        tick,
      );
    assert.deepEqual(
      [await marks(109), await marks(118), await marks(126)],
      [
        [true, false],
        [false, false],
        [false, true],
      ],
    );
    await scrub(page, 109);
    assert.deepEqual(await counts(page), [0, 0, 1, 0]);
    assert.equal(await page.locator(".row .badge").count(), 3);
    await scrub(page, 126);
    assert.deepEqual(await counts(page), [0, 0, 0, 1]);
    assert.equal(await page.locator(".row .badge").count(), 4);
    for (const id of ["#spawned", "#disabled"]) assert.ok((await contrast(page, id)) > 4.5, id);

    await find(page, "Shells.Shell[4]");
    const trail = await page.evaluate(() => viewer.recording.frames.map((frame) => !!frame.trail));
    assert.deepEqual(
      [108, 109, 125, 126].map((tick) => trail[tick]),
      [false, true, true, false],
    );
    await page.fill("#search", "Barrel");
    assert.deepEqual(await page.locator(".missed .name").allTextContents(), ["Tank", "Turret"]);
    assert.equal(await page.locator(".row .badge").count(), 0);
  }));

test("a body or a label selects, and a double click follows", () =>
  view("picking", TANK, ["--ticks", 0], async (page) => {
    const hull = await pixelOf(page, [1.5, 0.3, -2.2]);
    await page.mouse.click(...hull);
    assert.equal(await path(page), "Tank");
    const [x, y] = await pixelOf(page, [15, 1.5, 0]);
    await page.locator("#layers").getByText("Bounds").click();
    await settle(page);
    await page.mouse.click(x + 34, y + 12);
    assert.equal(await path(page), "Drone");
    await page.locator("#layers").getByText("Bounds").click();
    await settle(page);
    await page.mouse.dblclick(...hull);
    assert.match(await status(page), /following Tank/);
  }));

test("of dots that lie on each other, a click takes the labelled one", () =>
  view("neptune", "scripts/examples/solar_system.lua", ["--ticks", 0], async (page) => {
    const place = await page.evaluate(() =>
      viewer.scene.positionOf(viewer.scene.rows.find((entity) => entity.label === "Neptune")),
    );
    const [x, y] = await pixelOf(page, place);
    for (let at = 0; at < 25; at++) {
      await page.keyboard.press("Escape");
      await settle(page);
      await page.mouse.click(x + (at % 5) - 2, y + Math.floor(at / 5) - 2);
      assert.equal(await page.textContent("#name"), "Neptune");
    }
  }));

test("an entity that leaves and comes back is still selected", () => {
  const scene = script(`
    local e, root = world:Spawn{ Name = "Visitor" }, world:GetSimulationEntity()
    local steps = { function() e:RemoveFromParent() end, function() world:Spawn{ Name = "Other" } end,
      function() e:SetParent(root) end }
    world.Physics = function() table.remove(steps, 1)() end`);
  return view("return", scene, ["--ticks", 3], async (page) => {
    await row(page, "Visitor").click();
    await scrub(page, 2);
    assert.match(await page.textContent("#remark"), /not in the scene/);
    await scrub(page, 3);
    assert.equal(await page.textContent("#remark"), "");
    assert.equal(await page.textContent("#selected-row"), "Visitor");
  });
});

test("what is pushed past the limit is not removed, and a path finds one of many", () => {
  const scene = script(`
    local flock = world:Spawn{ Name = "Flock2" }
    for _ = 1, 20049 do world:Spawn{ Name = "Bee", Parent = flock } end
    world.Physics = function() for _ = 1, 3 do world:Spawn{ Name = "New" } end end`);
  return view("limit", scene, ["--ticks", 2], async (page) => {
    await scrub(page, 2);
    assert.deepEqual(await counts(page), [3, 0, 0, 0]);
    await page.fill("#search", "New");
    assert.equal((await names(page)).length, 6);
    await find(page, "Flock2.Bee[700]");
    assert.equal(await page.textContent("#matches"), "1 match");
    assert.equal(await path(page), "Flock2.Bee[700]");
    await page.fill("#search", "");
    await settle(page);
    const [list, chosen] = await Promise.all(
      ["#outliner", "#selected-row"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(chosen.y >= list.y && chosen.y + chosen.height <= list.y + list.height + 1);
  });
});

test("the keys search, follow, move the camera and play", () =>
  view("keys", TANK, [], async (page) => {
    await page.keyboard.type("/tank.turret\nf");
    assert.equal(await page.inputValue("#search"), "tank.turret");
    assert.match(await status(page), /following Turret/);
    assert.notEqual(
      await page.$eval("#selected-row", (e) => getComputedStyle(e).boxShadow),
      "none",
    );

    const camera = () =>
      page.evaluate(() => ["yaw", "target", "distance"].map((key) => String(viewer.camera[key])));
    const changedBy = async (key) => {
      const earlier = await camera();
      await page.keyboard.press(key);
      return (await camera()).map((value, at) => value !== earlier[at]);
    };
    assert.deepEqual(await changedBy("j"), [true, false, false]);
    assert.deepEqual(await changedBy("+"), [false, false, true]);
    await page.focus("#view");
    assert.deepEqual(await changedBy("Shift+ArrowLeft"), [false, true, false]);

    await page.click("#frame-all");
    await page.keyboard.press("+");
    assert.deepEqual(await changedBy("Space"), [false, false, false]);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  }));

test("a phone's window has all of the timeline and the inspector", () =>
  view(
    "phone",
    TANK,
    [],
    async (page) => {
      await find(page, "Turret");
      await scrub(page, 300);
      assert.ok((await page.locator("#track").boundingBox()).width > 340);
      const cut = await page.$$eval("header *, footer *, #inspector td, #inspector th", (all) =>
        all
          .filter(
            (e) =>
              e.getBoundingClientRect().right > 375 ||
              (e.matches("td, #readout") && e.scrollWidth > e.clientWidth),
          )
          .map((e) => e.outerHTML),
      );
      assert.deepEqual(cut, []);
    },
    { width: 375 },
  ));

test("a long followed name fits a phone", () =>
  view(
    "followed",
    script(`world:Spawn{ Name = ("W"):rep(200) }`),
    ["--ticks", 0],
    async (page) => {
      await page.locator(".row").dblclick();
      assert.match(await status(page), /following W/);
      const fits = (e) => e.scrollWidth <= e.clientWidth && e.getBoundingClientRect().right <= 390;
      for (const id of ["#view-status", "#name", "#path"])
        assert.ok(await page.$eval(id, fits), id);
    },
    { width: 390 },
  ));

test("a search prefers the exact tag, and shows a row that is clicked in the view", () => {
  const scene = script(`
    world:Spawn{ Name = "Nest", Tags = { "enemy_spawner" } }
    world:Spawn{ Name = "Orc", Translation = { 3, 0, 0 }, Tags = { "enemy" } }
    world:Spawn{ Name = "Hut", Children = { { Name = "Cat", Translation = { 0, 0, 3 } } } }`);
  return view("tags", scene, ["--ticks", 0], async (page) => {
    await find(page, "#enemy");
    assert.equal(await path(page), "Orc");
    await page.mouse.click(...(await pixelOf(page, [0, 0, 3])));
    assert.deepEqual(await names(page), ["Nest", "Orc", "Hut", "Cat"]);
    assert.equal(await page.textContent("#selected-row"), "Cat");
  });
});

test("Home, End and the page keys move through the outliner", () => {
  const scene = script(`for i = 1, 100 do world:Spawn{ Name = tostring(i) } end`);
  return view("paging", scene, ["--ticks", 0], async (page) => {
    await page.focus("#outliner");
    const rows = Math.floor((await page.locator("#outliner").boundingBox()).height / 24) - 1;
    const stops = { End: 100, PageUp: 100 - rows, Home: 1, PageDown: 1 + rows };
    for (const [key, expected] of Object.entries(stops)) {
      await page.keyboard.press(key);
      assert.equal(await page.textContent("#selected-row"), String(expected));
    }
  });
});

test("an Origin link works while the scene spawns", () => {
  const scene = script(`
    world:Spawn{ Name = "Moth" }:SetOrigin(world:Spawn{ Name = "Lamp" })
    world.Physics = function() world:Spawn{ Name = "Spark" } end`);
  return view("link", scene, [], async (page) => {
    await row(page, "Moth").click();
    await page.click("#play");
    await page.click("#origin", { delay: 300 });
    assert.equal(await path(page), "Lamp");
  });
});

test("long names, small numbers and bounds can be read", () => {
  const family = "👩‍👩‍👧";
  const scene = script(`
    local note = sg.component:Extend("note"){ Words = "ab" .. ("😀"):rep(30) }
    world:Spawn{ Name = ("${family}"):rep(50), Translation = { 0.0004, 1.5e-7, 0 }, Components = {
      note, sg.mesh_component{ Bounds = { Min = { -1, 0, 0 }, Max = { 1, 2.5, 3 } } } } }`);
  return view("legible", scene, ["--ticks", 0], async (page) => {
    await page.locator(".row").click();
    await page.keyboard.press("f");
    assert.ok((await status(page)).startsWith(`following ${family.repeat(39)}…`));
    const cells = await page.locator("#local tbody td").allTextContents();
    assert.deepEqual(cells.slice(0, 3), ["0.0004", "1.5e-7", "0"]);
    const fields = await page.textContent("#components");
    assert.ok(fields.includes(`"ab${"😀".repeat(19)}..."`), fields);
    assert.ok(fields.includes("(-1, 0, 0) to (1, 2.5, 3)"), fields);
  });
});

test("random edits of the hierarchy, at any scale, are recorded exactly", () => {
  const scene = script(`
    math.randomseed(7)
    local root, all = world:GetSimulationEntity(), {}
    local function any() local e = all[math.random(#all + 1)] return e and e:IsValid() and e or nil end
    local function far() return (math.random() - 0.5) * 10 ^ math.random(-320, 200) end
    local function spawn(e) all[#all + 1] = world:Spawn{ Name = "E" .. #all % 3, Parent = e } end
    local edits = { spawn, spawn, spawn,
      function(e) e:Destroy() end,
      function(e) e:RemoveFromParent() end,
      function(e) e:SetParent(any() or root) end,
      function(e) local parent = e.Parent e:RemoveFromParent() e:SetParent(parent or root) end,
      function(e) e:SetOrigin(any()) end,
      function(e) e:SetLocalPosition(far(), far(), 1000 * math.random(3)) end,
      function(e) e:RotateX("object", math.random()) e:SetLocalScale(1, -math.random(), 2) end }
    world.Physics = function()
      for _ = 1, 12 do pcall(edits[math.random(#edits)], any()) end
    end`);
  return view("random", scene, ["--ticks", 260], async (page) => {
    for (const tick of [260, 3, 119, 121, 40, 200]) await assertAgreesWithTree(page, scene, tick);
  });
});

test("a crowd is close while it moves and exact once it rests", () => {
  const scene = script(`
    math.randomseed(3)
    local parent, crowd, tick = world:Spawn{ Name = "Top", Translation = { 1e9, 0, 0 } }, {}, 0
    for i = 1, 2600 do crowd[i] = world:Spawn{ Name = "N" .. i, Parent = i % 2 == 0 and parent or nil } end
    local function r() return 2 * math.random() - 1 end
    world.Physics = function()
      tick = tick + 1
      for i = 1, tick <= 4 and #crowd or 0 do
        crowd[i]:Translate("world", r(), r(), r())
        crowd[i]:Rotate("object", sg.MakeRotationDegrees({ r(), r(), r() }, 180 * r()))
      end
      crowd[2599].Enabled, crowd[2600].Name = tick ~= 2, "Tick" .. tick
    end`);
  return view("rough", scene, ["--ticks", 5], async (page) => {
    await scrub(page, 4);
    const { entities } = JSON.parse(command("tree", scene, "--json", "--ticks", 4));
    const actual = await page.evaluate(() =>
      viewer.scene.rows.map(({ index }) => viewer.recording.transform(index, Channel.global)),
    );
    entities.forEach(({ global }, at) => {
      const { position, rotation } = actual[at];
      assert.ok(position.every((value, axis) => Math.abs(value - global.translation[axis]) < 5e-4));
      const cosine = rotation.reduce((sum, part, axis) => sum + part * global.rotation[axis], 0);
      assert.ok(Math.abs(cosine) > Math.cos((0.3 / 2) * (Math.PI / 180)) - 1e-7);
    });
    await find(page, "N2597");
    assert.match(await page.textContent("#remark"), /rough/);
    await assertAgreesWithTree(page, scene, 5);
    assert.equal(await page.textContent("#remark"), "");
    await scrub(page, 2);
    assert.deepEqual(await counts(page), [0, 0, 0, 1]);
  });
});
