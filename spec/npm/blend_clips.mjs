// Prints, as JSON, the local transform that three.js gives each node for each case in a JSON file.
// A case has a `path`, and `actions`, each with a `clip` from 0, a `time`, a `weight` and `additive`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const root = dirname(dirname(createRequire(import.meta.url).resolve("three")));
const from = (file) => import(pathToFileURL(join(root, file)));
const { AnimationMixer, AnimationUtils } = await from("build/three.module.js");
const { GLTFLoader } = await from("examples/jsm/loaders/GLTFLoader.js");
const { MeshoptDecoder } = await from("examples/jsm/libs/meshopt_decoder.module.js");

// Node has no way to decode an image, and a pose needs none.
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
loader.register(() => ({ name: "EXT_texture_webp", loadTexture: () => Promise.resolve(null) }));

async function pose({ path, actions }) {
  const bytes = new Uint8Array(readFileSync(path));
  const { scene, animations, parser } = await loader.parseAsync(bytes.buffer, "");
  const mixer = new AnimationMixer(scene);
  for (const { clip, time, weight, additive } of actions) {
    const own = animations[clip].clone();
    const action = mixer.clipAction(additive ? AnimationUtils.makeClipAdditive(own) : own).play();
    action.time = time;
    action.weight = weight;
  }
  mixer.update(0);
  const nodes = await parser.getDependencies("node");
  return nodes.map((node) => [...node.position, ...node.quaternion, ...node.scale]);
}

const results = [];
for (const each of JSON.parse(readFileSync(process.argv[2]))) {
  results.push(await pose(each));
}
console.log(JSON.stringify(results));
