import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../../server/primeter/web/dashboard",
    emptyOutDir: true,
    chunkSizeWarningLimit: 800,
    license: { fileName: "licences.md" },
  },
});
