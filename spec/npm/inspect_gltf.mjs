// Prints, as JSON, what the validator and three.js make of each file: its errors, and each node's
// world matrix.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const validator = require("gltf-validator");
const three = dirname(dirname(require.resolve("three")));
const { GLTFLoader } = await import(
  pathToFileURL(join(three, "examples/jsm/loaders/GLTFLoader.js"))
);

async function inspect(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const report = await validator.validateBytes(bytes);
  const errors = report.issues.messages.filter((message) => message.severity === 0);
  const { scene, parser } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  scene.updateMatrixWorld(true);
  const nodes = await parser.getDependencies("node");
  return { errors, matrices: nodes.map((node) => node.matrixWorld.elements) };
}

const results = [];
for (const path of process.argv.slice(2)) {
  results.push(await inspect(path));
}
console.log(JSON.stringify(results));
