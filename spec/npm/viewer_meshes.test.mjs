// What the viewer draws with WebGL, and without it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FOX,
  command,
  needs,
  picture,
  pixelOf,
  script,
  scrub,
  settle,
  view,
} from "./viewer_support.mjs";

const EXPORTED = "../shared/exported";
const ARM = `local model = assert(world:Load("docs/arm.gltf"))`;

/** Of the pixels that WebGL drew: how many, how many are orange, and the box around them. */
const drawn = (page) =>
  page.evaluate(() => {
    const { renderer } = viewer.viewport;
    const [width, height] = [viewer.camera.width, viewer.camera.height];
    renderer.draw({ meshes: true }, undefined, width, height);
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(renderer.canvas, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const [points, seen] = [[], { orange: 0 }];
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + 3] > 0) points.push([at % width, Math.floor(at / width), 0]);
      if (data[4 * at] > 2 * data[4 * at + 2] + 30) seen.orange++;
    }
    const { low, high } = boxAround(points);
    return { ...seen, count: points.length, box: [low[0], low[1], high[0], high[1]] };
  });

/** The image is decoded in the background. */
async function assertTextured(page) {
  let seen = await drawn(page);
  for (let tries = 0; tries < 20 && seen.orange === 0; tries++) seen = await drawn(page);
  assert.ok(seen.count > 1e4 && seen.orange > seen.count / 2, JSON.stringify(seen));
}

// Skins the fox as a host would, and prints each vertex.
const SKINNED_FOX = `
  local model = assert(world:Load(PATH))
  model.Entities[1]:SetLocalPosition(5000, 0, 0)
  model:Sample("Run", 0)
  model:Play("Run")
  local mesh = world:GetSimulationEntity():FindDescendantComponents(sg.mesh_component)[1]
  local reporter = sg.component:Extend("reporter")
  function reporter:OnEndSimulation()
    world:UpdateLocalToWorld()
    local skin, part = world:PackSkin(mesh.Entity), mesh:GetGeometry()[1]
    for v = 0, part.Count - 1 do
      local p, sum = { string.unpack("fff", part.Positions, 12 * v + 1) }, { 0, 0, 0 }
      for k = 4 * v, 4 * v + 3 do
        local m = { string.unpack(("f"):rep(16), skin, 64 * string.unpack("H", part.Joints, 2 * k + 1) + 1) }
        for a = 1, 3 do
          local moved = m[a] * p[1] + m[a + 4] * p[2] + m[a + 8] * p[3] + m[a + 12]
          sum[a] = sum[a] + moved * string.unpack("f", part.Weights, 4 * k + 1)
        end
      end
      print(sum[1], sum[2], sum[3])
    end
  end
  mesh.Entity:AddComponents{ reporter{} }`;

for (const path of [FOX, `${EXPORTED}/Fox.quantize.glb`]) {
  test(`${path} is drawn, textured, where PackSkin puts it`, needs(path), () => {
    const scene = script(SKINNED_FOX.replace("PATH", `"${path}"`));
    const lines = String(command("run", scene, "--ticks", 20))
      .trim()
      .split("\n");
    const vertices = lines.map((line) => line.split("\t").map(Number));
    return view("skinned", scene, ["--ticks", 20], async (page) => {
      await scrub(page, 20);
      const expected = await page.evaluate((vertices) => {
        const { camera } = viewer;
        camera.frame(vertices, 1);
        const views = vertices.map((vertex) => camera.toView(vertex));
        const { low, high } = boxAround(
          views.map((v) => [camera.screenX(v), camera.screenY(v), 0]),
        );
        return [low[0], low[1], high[0], high[1]];
      }, vertices);
      await assertTextured(page);
      const { box } = await drawn(page);
      assert.ok(
        box.every((side, at) => Math.abs(side - expected[at]) < 3),
        `${box} ${expected}`,
      );
    });
  });
}

test("morph weights move a mesh, and a mirror keeps its faces", needs(EXPORTED), () => {
  const scene = script(`
    local pillar = assert(world:Load("${EXPORTED}/shapekey.gltf")).Nodes[1]
    local mesh = pillar:GetComponent(sg.mesh_component)
    local steps = { function() pillar:SetLocalScale(-1, 1, 1) end,
      function() mesh:SetMorphWeights{ 0.5 } end, function() mesh.Visible = false end }
    world.Physics = function() table.remove(steps, 1)() end`);
  return view("morph", scene, ["--ticks", 3], async (page) => {
    const height = ({ box }) => box[3] - box[1];
    const whole = await drawn(page);
    const shade = () =>
      page.$eval("#view", (c) => [
        ...c.getContext("2d").getImageData(c.width / 2, c.height / 2, 1, 1).data,
      ]);
    const usual = await shade();
    await scrub(page, 1);
    assert.deepEqual(await shade(), usual);
    await scrub(page, 2);
    const share = height(await drawn(page)) / height(whole);
    assert.ok(share > 0.4 && share < 0.6, String(share));
    await scrub(page, 3);
    assert.equal(
      await page.evaluate(() =>
        viewer.viewport.pick(viewer.camera.width / 2, viewer.camera.height / 2),
      ),
      undefined,
    );
  });
});

test("each GPU instance is drawn, and can be clicked", needs(EXPORTED), () =>
  view("instances", `${EXPORTED}/many.optimize.glb`, ["--ticks", 0], async (page) => {
    const centres = await page.evaluate(() => {
      const entity = viewer.scene.rows.find(({ description }) => description.mesh);
      return viewer.scene.placesOf(entity).map((matrix) => matrix.slice(POSITION));
    });
    assert.equal(new Set(centres.map(String)).size, 9);
    for (const centre of centres) {
      await page.keyboard.press("Escape");
      await page.mouse.click(...(await pixelOf(page, centre)));
      assert.ok(await page.isVisible("#inspector"));
      assert.match(await page.textContent("#components"), /mesh_component/);
    }
  }),
);

test("without WebGL a mesh is its box", needs(EXPORTED), () => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  };
  const check = async (page) => {
    assert.match(await page.textContent("#view-status"), /no WebGL/);
    await page.mouse.click(...(await pixelOf(page, [0, 10, 0])));
    assert.equal(await page.textContent("#path"), "Pillar");
  };
  return view("boxes", `${EXPORTED}/shapekey.gltf`, ["--ticks", 0], check, { before });
});

test("colliders are wire shapes, of the sizes that queries use", () => {
  const scene = script(`${ARM}
    local function add(name, x, scale, shape)
      world:Spawn{ Name = name, Translation = { x, 1, 0 }, Scale = scale,
        Components = { sg.collider_component(shape) } }
    end
    model.Nodes[4]:AddComponents{ sg.collider_component{ Shape = "mesh" } }
    add("Crate", -3, { 1, 2, 1 }, { Size = { 2, 1, 1 }, Center = { 0, 0, 1 } })
    add("Ball", -7, { 1, 3, 2 }, { Shape = "sphere", Trigger = true })
    add("Pill", -10, { 1, 2, 1.5 }, { Shape = "capsule", Height = 3 })`);
  return view("colliders", scene, ["--ticks", 0], async (page) => {
    const boxes = await page.evaluate(() =>
      viewer.scene.rows
        .slice(-3)
        .map((entity) => Object.values(boxAround(colliderCorners(viewer.scene, entity))).join()),
    );
    assert.deepEqual(boxes, [
      "-4,0,0.5,-2,2,1.5",
      "-8.5,-0.5,-1.5,-5.5,2.5,1.5",
      "-10.75,-1.75,-0.75,-9.25,3.75,0.75",
    ]);
    const toggle = () => page.locator("#layers").getByText("Colliders").click();
    const wired = await picture(page);
    await toggle();
    assert.notEqual(await picture(page), wired);
    await toggle();
    await settle(page);
    await page.mouse.click(...(await pixelOf(page, [-10, 3, 0])));
    assert.equal(await page.textContent("#path"), "Pill");
  });
});
