import { CalendarDays } from "lucide-preact";
import type { Layout } from "../layouts";

export default {
  label: "Calendar",
  icon: <CalendarDays />,
  order: 50,
  load: () => import("./Calendar"),
} satisfies Layout;
