import type { Task } from "../../api/types";
import { addDays } from "../../ui/days";
import type { Changes } from "../pending";
import { holds } from "../store";

/** The part of a bar that is being moved. */
export type Grip = "start" | "due" | "both";
export type Dates = Pick<Task, "start" | "due">;

/** The first and last day of a bar. With one date it is one day long. */
export function spanOf({ start, due }: Dates): [string, string] | null {
  const [first, last] = [start ?? due, due ?? start];
  return first && last ? (first <= last ? [first, last] : [last, first]) : null;
}

/** The dates after `grip` has moved by `days`. An edge stops at the other one. */
export function shifted(dates: Dates, grip: Grip, days: number): Dates {
  const [first, last] = spanOf(dates) ?? [];
  const { start, due } = dates;
  if (!first || !last || !days) return { start, due };
  if (grip === "both") {
    return { start: start && addDays(start, days), due: due && addDays(due, days) };
  }
  const moved = addDays(grip === "start" ? first : last, days);
  if (grip === "start") return { start: moved < last ? moved : start && last, due: last };
  return moved > first ? { start: first, due: moved } : { start, due: due && first };
}

/** Only the dates that differ. A task that cannot have a start keeps to its due date. */
export function changesTo(task: Task, dates: Dates): Changes {
  return {
    ...(dates.start !== task.start && holds(task, "start") && { start: dates.start }),
    ...(dates.due !== task.due && { due: dates.due }),
  };
}
