import { SquareKanban } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "Board",
  icon: <SquareKanban />,
  order: 10,
  groups: ["Columns", "Swimlanes"],
} satisfies Layout;
