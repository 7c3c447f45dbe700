import { defineConfig } from "vite";

export default defineConfig({
  // The page lives under a secret path that changes at each launch.
  base: "./",
  plugins: [
    {
      // Blank frames before the first cards would cost a tenth of the launch. Vite drops the attribute.
      name: "block-rendering",
      transformIndexHtml: (html) => html.replace('type="module"', '$& blocking="render"'),
    },
  ],
  worker: { format: "es" },
  build: {
    outDir: "../backend/reverie/bundled/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
  },
});
