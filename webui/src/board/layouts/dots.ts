import type { Task } from "../../api/types";

/** Tasks that would hide each other share a dot. `x` and `y` run from 0 to 1. */
export interface Dot {
  id: string;
  x: number;
  y: number;
  tasks: Task[];
}

interface Axis {
  ticks: number[];
  at: (value: number) => number;
}

const STEPS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 50, 100, 250, 1000];
const MARGIN = 0.06;
const MOST_LABELLED = 60;
const SLACK = 0.001; // A title may end just at the next dot.
const LABEL_HEIGHT = 0.032;
const LABEL_WIDTHS = { least: 0.12, usual: 0.2, most: 0.34 };
const [BINS_ACROSS, BINS_UP] = [32, 22];

export const effortOf = (task: Task): number => task.effort ?? 1;
export const worthOf = (task: Task): number =>
  ((task.reach ?? 0) * (task.impact ?? 0) * (task.confidence ?? 0)) / 100;

/** A logarithmic axis that covers `values`, and at least `low` to `high`. Extremes sit at its ends. */
export function axisFor(values: number[], low: number, high: number): Axis {
  const least = values.reduce((a, b) => Math.min(a, b), low);
  const most = values.reduce((a, b) => Math.max(a, b), high);
  const ticks = STEPS.filter(
    (_, place) => (STEPS[place + 1] ?? Infinity) > least && (STEPS[place - 1] ?? 0) < most,
  );
  const [from, to] = [Math.log(ticks[0] ?? low), Math.log(ticks.at(-1) ?? high)];
  const share = (value: number) => Math.min(1, Math.max(0, (Math.log(value) - from) / (to - from)));
  return { ticks, at: (value) => MARGIN + share(value) * (1 - 2 * MARGIN) };
}

export function dotsOf(tasks: Task[], across: Axis, up: Axis): Dot[] {
  const dots = new Map<string, Dot>();
  for (const task of tasks) {
    const [x, y] = [across.at(effortOf(task)), up.at(worthOf(task))];
    const id = `${Math.round(x * BINS_ACROSS)} ${Math.round(y * BINS_UP)}`;
    const dot = dots.get(id) ?? { id, x, y, tasks: [] };
    dots.set(id, dot);
    dot.tasks.push(task);
  }
  return [...dots.values()];
}

export interface Label {
  side: "left" | "right";
  /** As a share of the plot's width. */
  room: number;
}

/** Where each dot's name can be written without covering another dot or title. */
export function labelsOf(dots: Dot[]): Map<Dot, Label> {
  const labels = new Map<Dot, Label>();
  const taken = dots.map((dot) => ({ dot, from: dot.x, to: dot.x }));
  for (const dot of dots.length > MOST_LABELLED ? [] : dots) {
    const level = taken.filter((it) => it.dot !== dot && Math.abs(it.dot.y - dot.y) < LABEL_HEIGHT);
    const ahead = level.filter((it) => it.dot.x >= dot.x || it.to > dot.x + SLACK);
    const behind = level.filter((it) => it.dot.x <= dot.x || it.from < dot.x - SLACK);
    const right = Math.min(1, ...ahead.map((it) => it.from)) - dot.x;
    const left = dot.x - Math.max(0, ...behind.map((it) => it.to));
    const side = right >= LABEL_WIDTHS.usual || right >= left ? "right" : "left";
    const room = Math.min(LABEL_WIDTHS.most, { left, right }[side]);
    if (room < LABEL_WIDTHS.least) continue;
    labels.set(dot, { side, room });
    const from = side === "left" ? dot.x - room : dot.x;
    taken.push({ dot, from, to: from + room });
  }
  return labels;
}
