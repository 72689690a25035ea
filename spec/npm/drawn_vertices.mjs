// Prints, as JSON, where three.js draws each vertex of a file's first mesh.
// Usage: node drawn_vertices.mjs FILE CLIP TIME [WEIGHT...], with a CLIP of -1 for none.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const three = dirname(dirname(createRequire(import.meta.url).resolve("three")));
const load = (path) => import(pathToFileURL(join(three, path)));
const { AnimationMixer, Matrix4, Texture, Vector3 } = await load("build/three.module.js");
const { GLTFLoader } = await load("examples/jsm/loaders/GLTFLoader.js");
const { MeshoptDecoder } = await load("examples/jsm/libs/meshopt_decoder.module.js");

// Node has no images, and no event for the loader's progress.
globalThis.ProgressEvent ??= class {};
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .register(() => ({ name: "no_images", loadTexture: async () => new Texture() }));

const [path, ...rest] = process.argv.slice(2);
const [clip, time, ...weights] = rest.map(Number);
const bytes = new Uint8Array(readFileSync(path));
const { scene, animations } = await loader.parseAsync(bytes.buffer, "");
const mesh = scene.getObjectByProperty("isMesh", true);
if (clip >= 0) {
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[clip]).play();
  mixer.update(time);
}
weights.forEach((weight, target) => (mesh.morphTargetInfluences[target] = weight));
scene.updateMatrixWorld(true);

const points = [];
for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
  const matrix = new Matrix4();
  if (mesh.isInstancedMesh) {
    mesh.getMatrixAt(instance, matrix);
  }
  matrix.premultiply(mesh.matrixWorld);
  for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++) {
    points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix).toArray());
  }
}
console.log(JSON.stringify(points));
