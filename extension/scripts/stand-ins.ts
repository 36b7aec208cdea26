// Builds the sites that the browser tests visit: those named, or every folder in stand-ins/.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { build } from "vite";

const named = process.argv.slice(2);
const folders = (await readdir("stand-ins", { withFileTypes: true })).filter((entry) => entry.isDirectory());
for (const name of named.length ? named : folders.map((folder) => folder.name)) {
  await build({
    root: join("stand-ins", name),
    logLevel: "error",
    // Draft.js expects Node's name for the global object.
    define: { global: "globalThis" },
    // A test may be serving the folder; file names carry their hash, so old ones do no harm.
    build: { outDir: join(import.meta.dirname, "../.output/stand-ins", name), emptyOutDir: false },
  });
}
