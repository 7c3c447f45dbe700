import { Scale } from "lucide-preact";
import type { Feature } from "../app/feature";
import { go } from "../app/route";

export default {
  pages: [
    {
      name: "council",
      label: "Council",
      icon: <Scale />,
      order: 80,
      load: () => import("./CouncilPage"),
    },
  ],
  commands: () => [
    { label: "New debate", icon: <Scale />, run: () => go("council", { new: "1" }) },
  ],
} satisfies Feature;
