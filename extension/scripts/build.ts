// Builds aside and swaps the folder in at the end, so that a browser never loads half an extension.
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "wxt";

const web = join(import.meta.dirname, "../../server/primeter/web");
await mkdir(".output", { recursive: true });

for (const browser of process.argv.slice(2)) {
  const outDir = await mkdtemp(".output/build-");
  try {
    await build({ browser, manifestVersion: 3, outDir, outDirTemplate: browser });
    const staged = join(web, `.${browser}-${process.pid}`);
    await cp(join(outDir, browser), staged, { recursive: true });
    await rm(join(web, browser), { recursive: true, force: true });
    await rename(staged, join(web, browser));
  } finally {
    await rm(outDir, { recursive: true });
  }
}
