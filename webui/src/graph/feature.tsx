import { Waypoints } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    {
      name: "graph",
      label: "Graph",
      icon: <Waypoints />,
      order: 30,
      load: () => import("./GraphPage"),
    },
  ],
  keys: {
    Graph: [
      ["← ↑ ↓ →", "Move"],
      ["+ -", "Zoom"],
      ["0", "Show all"],
    ],
  },
} satisfies Feature;
