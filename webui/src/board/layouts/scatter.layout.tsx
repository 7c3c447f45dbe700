import { ChartScatter } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "RICE",
  icon: <ChartScatter />,
  order: 60,
  load: () => import("./Scatter"),
} satisfies Layout;
