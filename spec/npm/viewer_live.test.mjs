// A live page, on a command that the test starts. spec/viewer has the server's own rules.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { find, folder, open, row, script, settle, shown } from "./viewer_support.mjs";

const WALKER = `
local walker = sg.component:Extend("walker")
function walker:OnPrePhysics() self.Entity:Translate("world", STEP) end
return walker`;
const writeWalker = (step) =>
  writeFileSync(join(folder, "walker.lua"), WALKER.replace("STEP", step));
const WALK = `world:Spawn{ Name = "Walker", Components = { require("walker"){} } }`;

/** Hands `check` the address, and ways to type at the prompt, to leave it and to press Ctrl-C. */
async function live(scene, check) {
  const child = spawn("scripts/scenegraph", ["view", scene, "--live", "--watch"]);
  const ended = once(child, "exit");
  const type = (line) => child.stdin.write(`${line}\n`);
  const leave = () => child.stdin.end() && ended;
  try {
    const [printed] = await Promise.race([once(child.stdout, "data"), ended]);
    await check(String(printed).match(/http:\S+/)[0], type, leave, () => child.kill("SIGINT"));
    assert.deepEqual(await leave(), [0, null]);
  } finally {
    child.kill();
  }
}

const tickOf = async (page) => Number((await page.textContent("#clock")).match(/\d+/));
const reach = (page, tick) =>
  page.waitForFunction((tick) => viewer.timeline.frame.tick >= tick, tick);

async function pause(page) {
  await page.getByRole("button", { name: "Pause" }).click();
  await page.waitForTimeout(500);
  await settle(page);
  return tickOf(page);
}

test("a live page pauses, steps, scrubs back, and shows what is typed", () => {
  writeWalker("1, 0, 0");
  return live(script(WALK), (url, type, leave) =>
    open("live", url, async (page) => {
      await reach(page, 20);
      await find(page, "Walker");
      const paused = await pause(page);
      await page.fill("#search", "");
      type('world:Spawn{ Name = "Typed" }');
      await row(page, "Typed").waitFor();
      assert.equal(await tickOf(page), paused);
      await page.click("#step");
      await reach(page, paused + 1);
      await page.waitForTimeout(300);
      assert.equal((await shown(page, "global"))[0], paused + 1);

      await page.fill("#scrubber", "10");
      await settle(page);
      assert.equal((await shown(page, "global"))[0], await tickOf(page));
      assert.equal(await row(page, "Typed").count(), 0);
      await page.click("#play");
      await reach(page, paused + 20);
      assert.equal(await page.getAttribute("#live", "aria-pressed"), "true");
      await leave();
      await page.getByText("The command has ended").waitFor();
      assert.equal(await page.getAttribute("#live", "aria-pressed"), "false");
    }),
  );
});

test("a live page shows a saved module, its error, and a saved scene", () => {
  writeWalker("1, 0, 0");
  return live(script(WALK), (url) =>
    open("watch", url, async (page) => {
      await find(page, "Walker");
      await page.fill("#search", "");
      writeWalker("0, 1, 0");
      await page.waitForFunction(() => viewer.scene.positionOf(viewer.scene.rows[0])[1] > 0);
      writeWalker("<b>");
      assert.match(await page.textContent(".problem"), /walker.lua:3/);
      await reach(page, (await tickOf(page)) + 10);
      writeWalker("0, 0, 1");
      await page.locator(".problem").waitFor({ state: "detached" });
      script(`world:Spawn{ Name = "Added" } ${WALK}`);
      await row(page, "Added").waitFor();
      assert.equal(await page.textContent("#selected-row"), "Walker");
      assert.deepEqual((await shown(page, "global")).slice(0, 2), [0, 0]);
    }),
  );
});

test("a live page slows the scene, and has its past and its speed after a reload", () => {
  writeWalker("1, 0, 0");
  return live(script(WALK), (url) =>
    open("speed", url, async (page) => {
      await reach(page, 10);
      await page.selectOption("#speed", "0.1");
      await page.waitForTimeout(500);
      const [before, began] = [await tickOf(page), performance.now()];
      await reach(page, before + 6);
      const paused = await pause(page);
      assert.ok(paused - before <= 3 + (6 * (performance.now() - began + 500)) / 1000);

      await page.reload();
      await page.waitForFunction(() => viewer);
      assert.deepEqual([await tickOf(page), await page.inputValue("#speed")], [paused, "0.1"]);
      await find(page, "Walker");
      await page.fill("#scrubber", "0");
      await settle(page);
      assert.equal((await shown(page, "global"))[0], 0);
    }),
  );
});

test("a live page says that a hook is stuck, and after Ctrl-C which one", () => {
  writeWalker("1, 0, 0");
  return live(script(WALK), (url, type, leave, interrupt) =>
    open("stuck", url, async (page) => {
      await find(page, "Walker");
      writeWalker("(function() while true do end end)()");
      await page.getByText("The scene is stuck").waitFor();
      assert.equal(await page.getAttribute("#live", "aria-pressed"), "false");
      writeWalker("0, 1, 0");
      interrupt();
      await page.locator(".problem").getByText("OnPrePhysics of walker on 'Walker'").waitFor();
      await page.waitForFunction(() => viewer.scene.positionOf(viewer.scene.rows[0])[1] > 0);
      assert.equal(await page.getAttribute("#live", "aria-pressed"), "true");
    }),
  );
});

test("a live page follows a Restore", () =>
  live(
    script(
      `a = world:Spawn{ Name = "A", Children = { { Name = "B" } } } c = world:Spawn{ Name = "C" }`,
    ),
    (url, type) =>
      open("restore", url, async (page) => {
        const becomes = (paths) =>
          page.waitForFunction(
            (paths) => viewer.scene.rows.map((e) => viewer.scene.pathOf(e)).join() === paths,
            paths,
          );
        type('saved = world:Snapshot() a:Destroy() world:Spawn{ Name = "D", Parent = c }');
        await becomes("C,C.D");
        type('world:Restore(saved) a:Destroy() world:Spawn{ Name = "E" }');
        await becomes("C,E");
        type("world:Restore(saved)");
        await becomes("A,A.B,C");
      }),
  ));

test("a live page forgets its oldest frames", () => {
  writeWalker("1, 0, 0");
  return live(script(WALK), (url) =>
    open("forgetting", url, async (page) => {
      await page.evaluate(() =>
        Object.assign(Recording, { MOST_LIVE_FRAMES: 20, FRAMES_BETWEEN_COPIES: 5 }),
      );
      await find(page, "Walker");
      await page.waitForFunction(
        () => viewer.recording.frames[0].tick > 0 && viewer.recording.frames.length <= 20,
      );
      await pause(page);
      await page.fill("#scrubber", await page.getAttribute("#scrubber", "min"));
      await settle(page);
      assert.equal((await shown(page, "global"))[0], await tickOf(page));
    }),
  );
});

test("clients that stall or vanish do not hold up the ticks", () => {
  // A first frame that no socket's buffer can take.
  const scene = script(`for i = 1, 100 do world:Spawn{ Name = i .. ("x"):rep(1e5) } end`);
  return live(scene, async (url) => {
    const { hostname, port, host, pathname } = new URL(url);
    const request = `GET ${pathname}frames/0 HTTP/1.1\r\nHost: ${host}\r\n\r\n`;
    const sockets = [request, request, request.slice(0, 20), ""].map((text) => {
      const socket = connect(port, hostname).pause();
      socket.write(text);
      return socket;
    });
    try {
      await once(sockets[0], "readable");
      sockets[0].resetAndDestroy();
      let news = await (await fetch(`${url}frames/0`)).json();
      for (const end = news.last + 30; news.last < end;) {
        await new Promise((done) => setTimeout(done, 100));
        news = await (
          await fetch(`${url}frames/${news.last}`, { signal: AbortSignal.timeout(1e4) })
        ).json();
      }
      assert.deepEqual([news.paused, news.problems], [false, []]);
    } finally {
      for (const socket of sockets) socket.destroy();
    }
  });
});
