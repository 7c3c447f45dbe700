import type { ComponentChild, ComponentType } from "preact";
import type { Grid } from "../api/types";
import board from "./layouts/board.layout";

/** The default export of a `NAME.layout.tsx`. Those load at launch, so a large one draws lazily. */
export interface Layout {
  label: string;
  icon: ComponentChild;
  order: number;
  /** What it calls the view's two groupings. Without them it does not group. */
  groups?: [first: string, second: string];
  /** The board has none: it is drawn without waiting. */
  load?: () => Promise<{ default: ComponentType<{ grid: Grid }> }>;
}

const found = import.meta.glob<Layout>("./layouts/*.layout.tsx", {
  eager: true,
  import: "default",
});

export const LAYOUTS: Record<string, Layout> = Object.fromEntries(
  Object.entries(found)
    .sort(([, a], [, b]) => a.order - b.order)
    .map(([file, layout]) => [file.replace(/.*\/|\..*/g, ""), layout]),
);

/** A layout that we do not know shows as a board, and stays in its file as it is. */
export const layoutNamed = (name: unknown): Layout =>
  Object.entries(LAYOUTS).find(([known]) => known === name)?.[1] ?? board;
