import { Sparkles } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    {
      name: "dream",
      label: "Dream",
      icon: <Sparkles />,
      order: 75,
      load: () => import("./DreamPage"),
    },
  ],
  settings: [{ title: "Dream", order: 75, load: () => import("./Settings") }],
} satisfies Feature;
