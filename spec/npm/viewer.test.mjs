// The viewer's panels, on a recorded page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  FOX,
  assertAgreesWithTree,
  assertFramed,
  folder,
  names,
  needs,
  picture,
  places,
  row,
  script,
  scrub,
  settle,
  shown,
  view,
} from "./viewer_support.mjs";

const YARD = `
local cart = world:Spawn{ Name = "Cart", Translation = { 0, 1, 0 }, Tags = { "heavy" },
  Rotation = sg.MakeRotationDegrees({ 0, 1, 0 }, 120),
  Components = { sg.mesh_component{ Bounds = { Min = { -1, -1, -1 }, Max = { 1, 1, 1 } } } } }
local lamp = world:Spawn{ Name = "Lamp.001", Parent = cart, Translation = { 0, 3, 0 },
  Components = { sg.spot_light_component{} } }
world:Spawn{ Name = "Moth", Translation = { 2, 1, 3 } }:SetOrigin(lamp)
local driver = sg.component:Extend("driver", {})
function driver:OnPrePhysics() cart:Translate("world", 0.25, 0, 0) end
function driver:OnSimulate()
  sg.Sleep(10 / 60)
  local first = world:Spawn{ Name = "Spark", Parent = cart }
  local second = world:Spawn{ Name = "Spark", Parent = cart, Scale = 2 }
  sg.Sleep(10 / 60)
  first:Destroy()
  sg.Sleep(5 / 60)
  second:SetParent(lamp)
end
cart:AddComponents{ driver{} }`;

test("the outliner lists, folds and searches", () =>
  view("outliner", script(YARD), ["--ticks", 0], async (page) => {
    assert.deepEqual(await names(page), ["Cart", "Lamp.001", "Moth"]);
    await page.locator(".twist").first().click();
    assert.deepEqual(await names(page), ["Cart", "Moth"]);
    for (const [query, expected] of [
      ["lAMP", ["Cart", "Lamp.001"]],
      ["spot_light", ["Cart", "Lamp.001"]],
      ["#heavy", ["Cart"]],
      ["(.*", []],
      ["moth", ["Moth"]],
    ]) {
      await page.fill("#search", query);
      assert.deepEqual(await names(page), expected);
    }
    await page.press("#search", "Enter");
    assert.equal(await page.textContent("#path"), "Moth");
    assert.ok(await page.isDisabled("#play"));
  }));

test("the inspector shows the selected entity at the current tick", () =>
  view("inspector", script(YARD), ["--ticks", 40], async (page) => {
    await row(page, "Moth").click();
    await page.click("#origin");
    assert.equal(await page.textContent("#path"), "Cart.Lamp\\.001");
    assert.match(await page.textContent("#components"), /spot_light_component/);
    await scrub(page, 8);
    assert.deepEqual(await shown(page, "local"), [0, 3, 0, 0, 0, 0, 1, 1, 1]);
    assert.deepEqual(await shown(page, "global"), [2, 4, 0, 0, 120, 0, 1, 1, 1]);
  }));

test("the inspector shows the fields of components, as text, at each tick", () => {
  const scene = script(`
    local foe = world:Spawn{ Name = "<b>Orc" }
    local guard = sg.component:Extend("guard"){ Health = 3, Foe = foe, Aim = sg.vector3(0, 0.5, 1),
      Awake = false, Plan = setmetatable({}, { __len = error, __tostring = error }), Act = print }
    world:Spawn{ Name = "Guard", Components = { guard, sg.light_component{ Color = { 1, 0, 0 } } } }
    world.Physics = function() guard.Health = guard.Health - 1 end
    local last
    for i = 1, 600 do last = world:Spawn{ Name = "Link" .. i, Parent = last } end`);
  return view("fields", scene, ["--ticks", 2], async (page) => {
    await row(page, "Guard").click();
    for (const tick of [2, 0, 1]) {
      await scrub(page, tick);
      assert.equal(
        (await page.locator(".fields > *").allTextContents()).join(" "),
        `Aim (0, 0.5, 1) Awake false Foe entity '<b>Orc' Health ${3 - tick} Plan {...} ` +
          "Color (1, 0, 0) Intensity 1",
      );
    }
    await page.fill("#search", "Link600");
    await page.press("#search", "Enter");
    assert.match(await page.textContent("#components"), /transform_component.*left out/);
  });
});

test("the timeline has the spawns and removals, in any order, and plays", () =>
  view("timeline", script(YARD), ["--ticks", 40], async (page) => {
    for (const tick of [40, 10, 0, 25, 9, 20]) {
      await assertAgreesWithTree(page, join(folder, "scene.lua"), tick);
    }
    assert.match(await page.textContent("#readout"), /tick 20 .*\+0 spawned.*1 removed/s);
    await scrub(page, 10);
    assert.match(await page.textContent("#readout"), /\+2 spawned/);
    await row(page, "Spark").last().click();
    assert.equal(await page.textContent("#path"), "Cart.Spark[2]");
    await scrub(page, 0);
    assert.match(await page.textContent("#inspector"), /not in the scene at this tick/);
    await page.click("#play");
    await page.waitForFunction(() => viewer.timeline.current > 25);
    await page.getByRole("button", { name: "Pause" }).click();
    assert.equal(await picture(page), await picture(page));
    assert.equal(await page.locator("#notices li").count(), 0);
  }));

test("the view orbits, pans, zooms and picks, and draws each layer", () =>
  view("gestures", script(YARD), ["--ticks", 0], async (page) => {
    const first = await picture(page);
    for (const layer of ["Axes", "Bounds", "Parents", "Origins", "Names", "Grid"]) {
      const toggle = page.locator("#layers").getByText(layer);
      await toggle.click();
      assert.notEqual(await picture(page), first, layer);
      await toggle.click();
    }
    const box = await page.locator("#view").boundingBox();
    const [across, down] = (await places(page)).Moth;
    await page.mouse.click(box.x + across * box.width, box.y + down * box.height);
    assert.equal(await page.textContent("#path"), "Moth");

    const camera = () =>
      page.evaluate(() => ["yaw", "target", "distance"].map((key) => String(viewer.camera[key])));
    const changedBy = async (gesture) => {
      const earlier = await camera();
      await page.mouse.move(600, 300);
      await gesture();
      await settle(page);
      return (await camera()).map((value, at) => value !== earlier[at]);
    };
    const drag = (button) => async () => {
      await page.mouse.down({ button });
      await page.mouse.move(660, 320);
      await page.mouse.up({ button });
    };
    assert.deepEqual(await changedBy(drag("left")), [true, false, false]);
    assert.deepEqual(await changedBy(drag("right")), [false, true, false]);
    assert.deepEqual(await changedBy(() => page.mouse.wheel(0, -900)), [false, false, true]);
    assert.equal(await page.textContent("#path"), "Moth");
    await page.click("#frame-all");
    await assertFramed(page);
  }));

test("changes to names, tags, components and bounds are recorded", () => {
  const scene = script(`
    local mesh = sg.mesh_component{ Bounds = { Min = { 0, 0, 0 }, Max = { 1, 1, 1 } } }
    local e = world:Spawn{ Name = "Egg", Components = { mesh } }
    local changes = {
      function() e.Name = "Hen" end,
      function() e:AddTag("loud") end,
      function() mesh.Bounds = { Min = { 0, 0, 0 }, Max = { 1, 1, 2 } } end,
      function() mesh:RemoveFromEntity() end,
      function() e.Enabled = false end,
    }
    world.Physics = function() table.remove(changes, 1)() end`);
  return view("changes", scene, ["--ticks", 5], async (page) => {
    const seen = [];
    for (let tick = 0; tick <= 5; tick++) {
      await scrub(page, tick);
      const about = await page.evaluate(() => viewer.scene.rows[0].description);
      seen.push([about.name, about.tags, about.bounds?.[5], about.disabled].join());
    }
    const expected = "Egg,,1, Hen,,1, Hen,loud,1, Hen,loud,2, Hen,loud,, Hen,loud,,true";
    assert.deepEqual(seen, expected.split(" "));
  });
});

test("bounds are drawn sheared where the renderer would shear them", () => {
  const scene = script(`
    local parent = world:Spawn{ Affine = true, Scale = { 2, 1, 1 } }
    world:Spawn{ Parent = parent, Translation = { 1, 1, 0 },
      Rotation = sg.MakeRotationDegrees({ 0, 0, 1 }, 45),
      Components = { sg.mesh_component{ Bounds = { Min = { 0, 0, 0 }, Max = { 1, 1, 1 } } } } }`);
  return view("shear", scene, ["--ticks", 0], async (page) => {
    const corner = await page.evaluate(() => viewer.scene.cornersOf(viewer.scene.rows[1])[1]);
    assert.deepEqual(
      corner.map((number) => number.toFixed(4)),
      ["3.4142", "1.7071", "0.0000"],
    );
  });
});

test("names stay text", () => {
  const plain = [
    "</script><b>x</b>",
    "<!--<script>",
    '<img src=x onerror="alert(1)">',
    "&amp; %1 $&",
    "__proto__",
  ];
  const scene = script(`
    for _, name in ipairs{ ${plain.map((name) => `[[${name}]]`)}, "a\\n\\0\\xFF\\u{202E}", "é" } do
      world:Spawn{ Name = name, Tags = { name } }
    end`);
  return view("names", scene, ["--ticks", 1], async (page) => {
    const expected = [...plain, "a\\n\\x00\\xFF\\u{202E}", "é"];
    assert.deepEqual(await names(page), expected);
    for (const name of expected) {
      await row(page, name).click();
      assert.deepEqual(await page.locator("#inspector h2, #tags").allTextContents(), [name, name]);
    }
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("an empty world has a page", () =>
  view("empty", script(""), [], async (page) => {
    assert.equal(await page.textContent("#summary"), "0 entities · 300 ticks");
  }));

test("a small thing far from zero can be framed and followed", () => {
  const scene = script(`
    world:Spawn{ Name = "Sun" }
    local probe = world:Spawn{ Name = "Probe", Translation = { 4.5e12, 0, 1e12 },
      Children = { { Name = "Dish", Translation = { 0.5, 0.25, 0 } } } }
    world.Physics = function() probe:Translate("world", 1e9, 0, 0) end`);
  return view("far", scene, ["--ticks", 10], async (page) => {
    await assertFramed(page);
    await row(page, "Probe").dblclick();
    const start = await places(page);
    assert.ok(Math.abs(start.Probe[0] - start["Probe.Dish"][0]) > 0.2);
    await scrub(page, 7);
    const later = await places(page);
    assert.deepEqual([later.Probe, later["Probe.Dish"]], [start.Probe, start["Probe.Dish"]]);
  });
});

test("a crowd is cut with a notice, and only rows in sight are elements", () => {
  const scene = script(`
    local last
    for i = 1, 25000 do
      last = world:Spawn{ Name = "Link" .. i, Parent = last, Translation = { 1, 0, 0 } }
    end
    world:Spawn{ Name = "Late" }`);
  return view("crowd", scene, ["--ticks", 0], async (page) => {
    assert.match(await page.textContent("#notices"), /20,000 of 25,001 entities/);
    assert.match(await page.textContent("#view-status"), /zoom in/);
    assert.ok((await names(page)).length < 40);
    await page.$eval("#outliner", (box) => box.scrollTo(0, box.scrollHeight));
    await settle(page);
    assert.deepEqual((await names(page)).slice(-2), ["Link19999", "Late"]);
  });
});

test("ticks that are left out get a notice, and the kept ones are right", () => {
  const scene = script(`
    local e = world:Spawn{ Name = "Walker" }
    world.Physics = function() e:Translate("world", 1, 0, 0) end`);
  return view("long", scene, ["--ticks", 10000], async (page) => {
    assert.match(await page.textContent("#notices"), /of 10,000 ticks/);
    await row(page, "Walker").click();
    for (const wanted of [10000, 5001]) {
      await scrub(page, wanted);
      const tick = Number((await page.textContent("#clock")).match(/\d+/));
      assert.ok(tick <= wanted && tick > wanted - 5);
      assert.equal((await shown(page, "global"))[0], tick);
    }
  });
});

for (const [name, ticks] of Object.entries({ tank: 300, solar_system: 300, swarm: 3 })) {
  test(`it frames the example ${name}`, () =>
    view(name, `scripts/examples/${name}.lua`, ["--ticks", ticks], async (page) => {
      await scrub(page, ticks);
      await assertFramed(page);
    }));
}

test("the fox runs", needs(FOX), () =>
  view("fox", FOX, ["--clip", "Run", "--ticks", 120], async (page) => {
    const first = await picture(page);
    await assertAgreesWithTree(page, FOX, 100, ["--clip", "Run"]);
    assert.notEqual(await picture(page), first);
    await assertFramed(page);
  }),
);
