// Prints, as JSON, seeded rays at a file's meshes, and what three.js's Raycaster hits first.
// Usage: cast_rays.mjs FILE COUNT
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const root = dirname(dirname(createRequire(import.meta.url).resolve("three")));
const load = (path) => import(pathToFileURL(join(root, path)));
const THREE = await load("build/three.module.js");
const { GLTFLoader } = await load("examples/jsm/loaders/GLTFLoader.js");
const { MeshoptDecoder } = await load("examples/jsm/libs/meshopt_decoder.module.js");

// The loader expects a browser, in which to report progress and decode images.
globalThis.ProgressEvent ??= class extends Event {};
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
loader.register(() => ({ name: "no_textures", loadTexture: async () => new THREE.Texture() }));

const [path, count] = process.argv.slice(2);
const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
scene.updateMatrixWorld(true);
const meshes = [];
scene.traverse((object) => object.isMesh && meshes.push(object));
meshes.forEach((mesh) => (mesh.material.side = THREE.DoubleSide));

let seed = 1;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
function pointIn(box, spread) {
  const share = new THREE.Vector3(random(), random(), random()).subScalar(0.5);
  const size = box.getSize(new THREE.Vector3());
  size.addScalar(size.length() / 10).multiplyScalar(spread);
  return box.getCenter(new THREE.Vector3()).add(share.multiply(size));
}

function normalOf({ face, object, instanceId }, direction) {
  const matrix = new THREE.Matrix4();
  if (instanceId !== undefined) object.getMatrixAt(instanceId, matrix);
  matrix.premultiply(object.matrixWorld);
  const normal = face.normal.applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(matrix));
  return normal.dot(direction) > 0 ? normal.negate() : normal;
}

const whole = new THREE.Box3().setFromObject(scene);
const rays = Array.from({ length: Number(count) }, (_, i) => {
  const from = pointIn(whole, 3);
  const target = new THREE.Box3().setFromObject(meshes[i % meshes.length]);
  const direction = pointIn(target, 1).sub(from).normalize();
  const [hit] = new THREE.Raycaster(from, direction).intersectObjects(meshes, false);
  return {
    from: from.toArray(),
    direction: direction.toArray(),
    hit: hit && [hit.distance, ...normalOf(hit, direction).toArray()],
  };
});
console.log(JSON.stringify(rays));
