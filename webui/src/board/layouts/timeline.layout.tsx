import { ChartGantt } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "Timeline",
  icon: <ChartGantt />,
  order: 40,
  groups: ["Groups", "Sub-groups"],
  load: () => import("./Timeline"),
} satisfies Layout;
