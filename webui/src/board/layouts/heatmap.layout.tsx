import { Flame } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "Activity",
  icon: <Flame />,
  order: 70,
  load: () => import("./Heatmap"),
} satisfies Layout;
