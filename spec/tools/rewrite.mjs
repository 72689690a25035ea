// Reads a file with a JavaScript tool and writes it again.
// Usage: node rewrite.mjs gltf-transform|three INPUT OUTPUT
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);

function importFromThree(path) {
  const three = dirname(dirname(require.resolve("three")));
  return import(pathToFileURL(join(three, "examples/jsm", path)));
}

const tools = {
  async "gltf-transform"(input, output) {
    const { NodeIO } = require("@gltf-transform/core");
    const { ALL_EXTENSIONS } = require("@gltf-transform/extensions");
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
    await io.write(output, await io.read(input));
  },

  async three(input, output) {
    const { GLTFLoader } = await importFromThree("loaders/GLTFLoader.js");
    const { GLTFExporter } = await importFromThree("exporters/GLTFExporter.js");
    const { scene } = await new GLTFLoader().parseAsync(readFileSync(input, "utf8"), "");
    writeFileSync(output, JSON.stringify(await new GLTFExporter().parseAsync(scene)));
  },
};

const [tool, input, output] = process.argv.slice(2);
await tools[tool](input, output);
