import {
  CalendarDays,
  ChartGantt,
  ChartScatter,
  Flame,
  Grid2x2,
  SquareKanban,
  Table2,
} from "lucide-preact";
import type { ComponentChild, ComponentType } from "preact";
import type { Grid } from "../api/types";

export interface Layout {
  label: string;
  icon: ComponentChild;
  /** What it calls the view's two groupings. Without them it does not group. */
  groups?: [first: string, second: string];
  /** The board has none: it is drawn without waiting. */
  load?: () => Promise<{ default: ComponentType<{ grid: Grid }> }>;
}

const BOARD: Layout = { label: "Board", icon: <SquareKanban />, groups: ["Columns", "Swimlanes"] };
const groups: Layout["groups"] = ["Groups", "Sub-groups"];

export const LAYOUTS: Record<string, Layout> = {
  board: BOARD,
  list: { label: "List", icon: <Table2 />, groups, load: () => import("./layouts/List") },
  eisenhower: { label: "Eisenhower", icon: <Grid2x2 />, load: () => import("./layouts/Matrix") },
  timeline: {
    label: "Timeline",
    icon: <ChartGantt />,
    groups,
    load: () => import("./layouts/Timeline"),
  },
  calendar: { label: "Calendar", icon: <CalendarDays />, load: () => import("./layouts/Calendar") },
  scatter: { label: "RICE", icon: <ChartScatter />, load: () => import("./layouts/Scatter") },
  heatmap: { label: "Activity", icon: <Flame />, load: () => import("./layouts/Heatmap") },
};

/** A layout that we do not know shows as a board, and stays in its file as it is. */
export const layoutNamed = (name: unknown): Layout =>
  Object.entries(LAYOUTS).find(([known]) => known === name)?.[1] ?? BOARD;
