import { Grid2x2 } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "Eisenhower",
  icon: <Grid2x2 />,
  order: 30,
  load: () => import("./Matrix"),
} satisfies Layout;
