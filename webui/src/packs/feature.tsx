import type { Feature } from "../app/feature";

export default {
  settings: [{ title: "Skill packs", order: 60, load: () => import("./Packs") }],
} satisfies Feature;
