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
  let wasPaused;
  const link = new Link({
    onNews({ frames, paused, notices, problems, size }) {
      showNotices(notices, problems);
      for (const frame of frames) recording.add(frame, size / frames.length);
      recording.forget();
      if (recording.frames.length === 0) return;
      viewer ??= new Viewer(recording, link);
      if (frames.length > 0 || paused !== wasPaused) viewer.timeline.takeFrames(paused);
      wasPaused = paused;
    },
    onLost: () => showNotices([], ["The command has ended, or does not answer."]),
  });
}

{
  const { title, notices, frames, live } = JSON.parse(byId("recording").textContent);
  const recording = new Recording();
  document.title = `${title} · scenegraph`;
  byId("title").textContent = title;
  showNotices(notices);
  for (const frame of frames) recording.add(frame);
  if (live) followServer(recording);
  else viewer = new Viewer(recording);
}
