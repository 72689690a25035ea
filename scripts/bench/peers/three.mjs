// three.js as a peer. Takes the arguments of worker.lua, and prints figures as it does.

import { readFileSync } from "node:fs";

// `import` does not look in NODE_PATH by itself.
const three = (file) => import(`${process.env.NODE_PATH}/three/${file}`);
const { AnimationMixer, Object3D, Scene, Vector3 } = await three("build/three.module.js");
const { GLTFLoader } = await three("examples/jsm/loaders/GLTFLoader.js");
const { clone } = await three("examples/jsm/utils/SkeletonUtils.js");

const [contender, job, , size, input] = process.argv.slice(2);
const now = () => performance.now() / 1000;

// As measure.best, with longer for the compiler to warm up.
async function best(pass) {
  const runs = [];
  for (const deadline = now() + 1; now() < deadline; ) {
    runs.push(await pass(runs.length + 1));
  }
  runs.push(await pass(-1));
  return runs.reduce((least, run) => least.map((time, i) => Math.min(time, run[i])));
}

// As measure.digest, over everything under the given objects.
function digest(roots) {
  const point = new Vector3();
  const pending = roots.flatMap((root) => root.children);
  let sum = 0;
  for (const object of pending) {
    point.set(1, 2, 3).applyMatrix4(object.matrixWorld);
    sum += Math.abs(point.x + 2 * point.y + 3 * point.z + 1);
    object.children.forEach((child) => pending.push(child));
  }
  return sum;
}

function loadGltf(path) {
  const bytes = readFileSync(path);
  const withoutTextures = () => ({ name: "without_textures", loadTexture: async () => null });
  const data = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length);
  return new GLTFLoader().register(withoutTextures).parseAsync(data, "");
}

async function updateFull() {
  const { parents, poses } = JSON.parse(readFileSync(input, "utf8"));
  // Unless told to keep the default, rebuild a local matrix only when it has changed.
  const automatic = contender === "three_auto";
  const scene = new Scene();
  scene.matrixAutoUpdate = automatic;
  const objects = parents.map((_, i) => {
    const object = new Object3D();
    const pose = poses[i % poses.length];
    object.position.fromArray(pose.translation);
    object.quaternion.fromArray(pose.rotation);
    object.scale.fromArray(pose.scale);
    object.matrixAutoUpdate = automatic;
    object.updateMatrix();
    return object;
  });
  parents.forEach((parent, i) => (objects[parent - 1] ?? scene).add(objects[i]));
  const heights = scene.children.map((top) => top.position.y);

  const [update, moved] = await best((lift) => {
    const start = now();
    scene.children.forEach((top, i) => {
      top.position.y = heights[i] + lift;
      if (!automatic) top.updateMatrix();
    });
    const middle = now();
    scene.updateMatrixWorld();
    const end = now();
    return [end - middle, end - start];
  });
  return { time: update / size, with_moves: moved / size, answer: digest([scene]) };
}

async function filesLoad() {
  let scene;
  const [time] = await best(async () => {
    const start = now();
    scene = (await loadGltf(input)).scene;
    return [now() - start];
  });
  scene.updateMatrixWorld();
  return { time, answer: digest([scene]) };
}

async function filesFoxes() {
  const gltf = await loadGltf(input);
  const run = gltf.animations.find((clip) => clip.name === "Run");
  const scene = new Scene();
  const mixers = Array.from({ length: size }, (_, i) => {
    const fox = clone(gltf.scene);
    scene.add(fox);
    const mixer = new AnimationMixer(fox);
    const speed = 0.5 + (i + 1) / size;
    mixer.clipAction(run).setEffectiveTimeScale(speed).play();
    return mixer;
  });
  let time = Infinity;
  for (let frame = 0; frame < 100; frame++) {
    const start = now();
    for (const mixer of mixers) mixer.update(1 / 60);
    scene.updateMatrixWorld();
    time = Math.min(time, now() - start);
  }
  return { time, answer: digest(scene.children) };
}

const jobs = { "update.full": updateFull, "files.load": filesLoad, "files.foxes": filesFoxes };
try {
  for (const figure of Object.entries(await jobs[job]())) console.log(figure.join(" "));
} catch (error) {
  // updateMatrixWorld recurses once for each level.
  if (!/Maximum call stack/.test(error.message)) throw error;
  console.log("skipped stack overflow");
}
