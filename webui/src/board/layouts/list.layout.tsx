import { Table2 } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "List",
  icon: <Table2 />,
  order: 20,
  groups: ["Groups", "Sub-groups"],
  load: () => import("./List"),
} satisfies Layout;
