// A recorded page in Firefox, from the disk. Playwright cannot drive Debian's build, so this speaks
// Firefox's own Marionette: each message is its length, a colon and JSON.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { FOX, command, folder, needs, onPath } from "./viewer_support.mjs";

const ENTER = "\uE007";

function countOrange() {
  const view = document.getElementById("view");
  const { data } = view.getContext("2d").getImageData(0, 0, view.width, view.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += data[at] > 2 * data[at + 2] + 30;
  return count;
}

async function* messagesFrom(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + Number(unread.subarray(0, start - 1));
    if (start === 0 || unread.length < end) continue;
    yield JSON.parse(unread.subarray(start, end));
    unread = unread.subarray(end);
  }
}

/** Starts Firefox, and hands `check` a function that sends it a command. */
async function withFirefox(check) {
  const profile = join(folder, "profile");
  const portFile = join(profile, "MarionetteActivePort");
  mkdirSync(profile);
  writeFileSync(join(profile, "user.js"), 'user_pref("marionette.port", 0);');
  const flags = ["--marionette", "--no-remote", "--profile", profile];
  if (!process.env.DISPLAY) flags.push("--headless");
  const firefox = spawn(process.env.FIREFOX ?? onPath("firefox-esr"), flags, { stdio: "ignore" });
  const ended = once(firefox, "exit");
  try {
    const port = () => existsSync(portFile) && Number(readFileSync(portFile));
    for (let waited = 0; !port() && waited < 600; waited++) await sleep(100);
    const socket = connect(port(), "127.0.0.1");
    const messages = messagesFrom(socket);
    await messages.next();
    await check(async (name, parameters = {}) => {
      const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
      const [, , error, result] = (await messages.next()).value;
      assert.equal(error, null);
      return result.value;
    });
    socket.destroy();
  } finally {
    firefox.kill();
    await ended;
  }
}

test("the fox's page works in Firefox", needs(FOX), (context) =>
  withFirefox(async (send) => {
    const path = join(folder, "firefox.html");
    command("view", FOX, "--clip", "Run", "--ticks", 20, "-o", path);
    await send("NewSession");
    await send("Navigate", { url: pathToFileURL(path).href });
    const evaluate = (f) => send("ExecuteScript", { script: `return (${f})()` });
    const actions = [...`/b_Hip_01.b_Spine${ENTER}f.`].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
    await evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const words = await evaluate(() => document.body.innerText);
    assert.match(words, /following b_Spine01_02/);
    assert.match(words, /tick 1 \/ 20/);
    if (/no WebGL/.test(words)) context.diagnostic("Firefox has no WebGL here; try xvfb-run");
    else assert.ok((await evaluate(countOrange)) > 1e4);
    mkdirSync("build/screenshots", { recursive: true });
    writeFileSync(
      "build/screenshots/firefox.png",
      await send("TakeScreenshot", { full: false }),
      "base64",
    );
  }),
);
