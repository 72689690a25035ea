// Starts the viewer on the page's own frames, or on the first that its server sends.
"use strict";

let viewer;

function showNotices(notices, problems = []) {
  const items = [
    ...problems.map((problem) => element("li", { className: "problem" }, problem)),
    ...notices.map((notice) => element("li", {}, notice)),
  ];
  const list = byId("notices");
  const isSame = list.textContent === items.map((item) => item.textContent).join("");
  if (!isSame) list.replaceChildren(...items);
}

function followServer(recording) {
  let was = {};
  const loseTouch = (problem) => () => {
    showNotices([], [problem]);
    viewer?.timeline.loseTouch();
    was = {};
  };
  const link = new Link({
    onNews({ frames, blobs, run, paused, speed, notices, problems, size }) {
      showNotices(notices, problems);
      if (blobs) recording.replaceBlobs(blobs);
      for (const frame of frames) recording.add(frame, size / frames.length, run);
      recording.forget();
      if (recording.frames.length === 0) return;
      viewer ??= new Viewer(recording, link);
      if (frames.length > 0 || paused !== was.paused) viewer.timeline.takeFrames(paused);
      if (speed && speed !== was.speed) byId("speed").value = speed;
      was = { paused, speed };
    },
    onStuck: loseTouch("The scene is stuck. Ctrl-C at the prompt stops it, and names the hook."),
    onLost: loseTouch("The command has ended, or does not answer."),
  });
}

{
  const { title, notices, failure, frames, live } = JSON.parse(byId("recording").textContent);
  const recording = new Recording();
  document.title = `${title} · scenegraph`;
  byId("title").textContent = title;
  showNotices(notices, failure ? [failure] : []);
  // The last frame is of the tick before the failure, unless that tick was skipped.
  const isFailure = ({ message }) => failure.startsWith(message.split("\n")[0]);
  if (failure && !frames.at(-1).errors?.list.some(isFailure)) {
    const errors = (frames.at(-1).errors ??= { count: 0, list: [] });
    errors.count++;
    errors.list.push({ message: failure });
  }
  for (const frame of frames) recording.add(frame);
  if (live) followServer(recording);
  else viewer = new Viewer(recording);
}
