import type { Feature } from "../app/feature";

export default {
  settings: [{ title: "Version", order: 190, load: () => import("./Version") }],
} satisfies Feature;
