import type { ComponentType } from "preact";
import type { Grid } from "../api/types";
import { Columns } from "./Columns";
import { List } from "./List";

export interface Layout {
  label: string;
  component: ComponentType<{ grid: Grid }>;
}

const BOARD: Layout = { label: "Board", component: Columns };

export const LAYOUTS: Record<string, Layout> = {
  board: BOARD,
  list: { label: "List", component: List },
};

/** A layout that we do not draw shows as a board, and stays in its file as it is. */
export const layoutNamed = (name: unknown): Layout => LAYOUTS[String(name)] ?? BOARD;
