import { defineConfig } from "vite";

export default defineConfig({
  // The page lives under a secret path that changes at each launch.
  base: "./",
  worker: { format: "es" },
  build: {
    outDir: "../backend/reverie/bundled/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
  },
});
