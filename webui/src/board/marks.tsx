import "./marks.css";
import { CircleUserRound, Tag as TagIcon } from "lucide-preact";
import type { Group, Task } from "../api/types";
import { daysBetween, shortDay } from "../ui/days";
import { hueOf } from "../ui/format";
import { NONE } from "./pending";
import { board, optionsFor, today } from "./store";

// What most cards carry is drawn as one path each: a board's drawing time grows with its elements.
const BARS = [0, 1, 2].map(
  (bar) => `M${2 + bar * 4.4} ${10 - bar * 3}q0-1 1-1h1q1 0 1 1V12.5q0 1-1 1h-1q-1 0-1-1z`,
);
const ALARM =
  "M5 2h6a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3zm2.2 2.6v4.6h1.6V4.6zm0 5.6v1.5h1.6v-1.5z";
const BOLT = "M9 1.5 2.5 9.3h5L7 14.5l6.5-7.8h-5z";
const CALENDAR = "M4 3h8q2 0 2 2v7q0 2-2 2H4q-2 0-2-2V5q0-2 2-2zM2 7h12M5.5 1.5v3m5-3v3";
const FILLED: Record<string, string> = {
  in_progress: "M8 4.5a3.5 3.5 0 0 1 0 7z",
  in_review: "M8 8V4.5A3.5 3.5 0 1 1 4.5 8z",
  completed: "M5.2 8.2l2 2 3.6-4",
  cancelled: "M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4",
};

export function labelOf(field: string, value: string): string {
  const [known, isIt] = [optionsFor(field), (it: Group) => it.value === value];
  const found = known?.words.find(isIt) ?? known?.values.find(isIt);
  return found?.label ?? (field === "assignee" ? personName(value) : value);
}

function personName(person: string): string {
  const spelled = person.replaceAll("-", " ").replace(/(^| )\S/g, (start) => start.toUpperCase());
  return board.value?.people[person] ?? spelled;
}

function StatusMark({ status }: { status: string }) {
  return (
    <svg class="mark" data-status={status} viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6" />
      {status in FILLED && <path d={FILLED[status]} />}
    </svg>
  );
}

export function PriorityMark({ level }: { level: string | null }) {
  const bars = ["low", "medium", "high"].indexOf(level ?? "") + 1;
  const isCritical = level === "critical";
  return (
    <svg class="mark" data-level={level} viewBox="0 0 16 16" role="img">
      <title>{`${level ?? "no"} priority`}</title>
      {level && <path d={isCritical ? ALARM : BARS.slice(0, bars).join("")} />}
      {!isCritical && bars < 3 && <path class="off" d={BARS.slice(bars).join("")} />}
    </svg>
  );
}

export function UrgencyMark({ level }: { level: string | null }) {
  return (
    <svg class="glyph urgency" data-level={level} viewBox="0 0 16 16" role="img">
      <title>{`${level ?? "no"} urgency`}</title>
      <path d={BOLT} />
    </svg>
  );
}

function Avatar({ person }: { person: string }) {
  const name = personName(person);
  const initials = name
    .split(" ")
    .slice(0, 2)
    .map((word) => [...word][0]);
  return (
    <span
      class="avatar"
      style={hueOf(person)}
      role="img"
      aria-label={name}
      title={name}
      data-initials={initials.join("")}
    />
  );
}

export function Avatars({ people }: { people: string[] }) {
  return (
    <span class="avatars">
      {people.slice(0, 4).map((person) => (
        <Avatar key={person} person={person} />
      ))}
    </span>
  );
}

export function Tag({ name }: { name: string }) {
  return (
    <span class="tag" style={hueOf(name)} title={name}>
      <span class="clipped">{name}</span>
    </span>
  );
}

export const isOpen = ({ status }: Task): boolean => !["completed", "cancelled"].includes(status);

export function lateness(task: Task): "overdue" | "soon" | "" {
  const left = task.due && isOpen(task) ? daysBetween(today.value, task.due) : Infinity;
  return left < 0 ? "overdue" : left <= 2 ? "soon" : "";
}

export function Due({ task }: { task: Task }) {
  if (!task.due) return null;
  const late = lateness(task) === "overdue" ? daysBetween(task.due, today.value) : 0;
  return (
    <span class={`fact ${lateness(task)}`} title={`Due ${task.due}`}>
      <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
        <path d={CALENDAR} />
      </svg>
      {late > 1 ? `${late}d overdue` : shortDay(task.due, today.value)}
    </span>
  );
}

/** The small picture that stands beside a field's value in headings and menus. */
export function ValueMark({ field, value }: { field: string; value: string }) {
  const level = value === NONE ? null : value;
  const mark = {
    status: () => <StatusMark status={value} />,
    priority: () => <PriorityMark level={level} />,
    urgency: () => <UrgencyMark level={level} />,
    assignee: () => (level && value[0] !== "@" ? <Avatar person={value} /> : <CircleUserRound />),
    version: () => <TagIcon />,
    tags: () => <span class="dot" style={hueOf(value)} />,
  }[field];
  return mark ? (
    <span class="value-mark" aria-hidden="true">
      {mark()}
    </span>
  ) : null;
}
