// biome-ignore-all lint/a11y/useSemanticElements: a CSS grid cannot be made of table elements
// biome-ignore-all lint/a11y/useFocusableInteractive: the arrow keys move one tab stop
import "./timeline.css";
import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Grid } from "../../api/types";
import { addDays, daysBetween, mondayOf, monthName, plainDay } from "../../ui/days";
import { Segments } from "../../ui/Segments";
import { editTasks } from "../actions";
import type { CardProps } from "../Card";
import { useStage } from "../cursor";
import { cardProps } from "../interactions";
import { STEPS } from "../keys";
import { Avatars, ValueMark } from "../marks";
import { targetsOf } from "../selection";
import { type Place, stepInList } from "../stage";
import { shows, taskOf, today } from "../store";
import { PAGE_KEYS, Period } from "./Period";
import { Sections } from "./Sections";
import { changesTo, shifted, spanOf } from "./span";
import { Track } from "./Track";

const ZOOMS = { month: "Month", quarter: "Quarter", year: "Year" };
const WEEKS = { month: 5, quarter: 14, year: 52 };
const WHEEL_PIXELS_A_WEEK = 60;

const zoom = signal<keyof typeof ZOOMS>("quarter");
// The day that stands a quarter of the way in; today unless the user has moved on.
const focusDay = signal<string | null>(null);
const length = computed(() => WEEKS[zoom.value] * 7);
const first = computed(() =>
  addDays(mondayOf(focusDay.value ?? today.value), -7 * Math.floor(WEEKS[zoom.value] / 4)),
);

function goTo(day: string | null): void {
  focusDay.value = day;
}

const pan = (weeks: number) => goTo(addDays(focusDay.value ?? today.value, weeks * 7));
const turn = (way: number) => (way ? pan(way * Math.ceil(WEEKS[zoom.value] / 2)) : goTo(null));

function Row({ task, place, isTabStop }: CardProps) {
  return (
    <div
      role="row"
      class="section-row timeline-row"
      aria-label={task.title}
      {...cardProps(place, isTabStop)}
    >
      <div role="gridcell" class="timeline-name">
        <ValueMark field="status" value={task.status} />
        <span class="clipped spacer" dir="auto" title={task.title}>
          {task.title}
        </span>
        {shows.value.assignee && <Avatars people={task.assignees} />}
      </div>
      <Track task={task} first={first.value} length={length.value} goTo={goTo} />
    </div>
  );
}

function Scale() {
  const days = Array.from({ length: length.value }, (_, offset) => addDays(first.value, offset));
  const left = (offset: number) => ({ left: `${(offset / days.length) * 100}%` });
  const isTick = (offset: number) =>
    zoom.value === "month" || (zoom.value === "quarter" && offset % 7 === 0);
  // The month at the left edge is named only if it has room before the next.
  const startsMonth = (day: string, offset: number) =>
    day.endsWith("-01") ||
    (!offset && days[(days.length / 14) | 0]?.slice(0, 7) === day.slice(0, 7));
  return (
    <div role="columnheader" aria-label="Dates" class="timeline-scale">
      {days.map((day, offset) => [
        startsMonth(day, offset) && (
          <b key="month" style={left(offset)}>
            {monthName(day).slice(0, 3)}
          </b>
        ),
        isTick(offset) && (
          <span key="day" style={left(offset)} aria-current={day === today.value && "date"}>
            {Number(day.slice(8))}
          </span>
        ),
      ])}
    </div>
  );
}

function onKey(event: KeyboardEvent, place: Place): boolean {
  const [days] = STEPS[event.key] ?? [];
  const way = PAGE_KEYS[event.key];
  if (way) turn(way);
  else if (!days || (event.altKey && !event.shiftKey)) return false;
  else if (!event.shiftKey) pan(days);
  else {
    const grip = event.ctrlKey || event.metaKey ? "start" : event.altKey ? "due" : "both";
    editTasks(targetsOf(place.key), (task) =>
      spanOf(task) ? changesTo(task, shifted(task, grip, days)) : { due: today.value },
    );
    const task = taskOf(place.key);
    const edge = task && spanOf(task)?.[grip === "start" || (grip === "both" && days < 0) ? 0 : 1];
    const offset = edge ? daysBetween(first.value, edge) : 0;
    if (edge && (offset < 0 || offset >= length.value)) goTo(edge);
  }
  return true;
}

export default function Timeline({ grid }: { grid: Grid }) {
  useStage({ grid, step: stepInList, isOrderable: true, onKey });
  useLayoutEffect(() => () => goTo(null), []);
  const wheeled = useRef(0);
  const onWheel = (event: WheelEvent) => {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(sideways) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    wheeled.current += sideways;
    pan(Math.trunc(wheeled.current / WHEEL_PIXELS_A_WEEK));
    wheeled.current %= WHEEL_PIXELS_A_WEEK;
  };
  const style = { "--days": length.value, "--today": daysBetween(first.value, today.value) };
  const last = addDays(first.value, length.value - 1);
  return (
    <div class="timeline" style={style} data-zoom={zoom.value}>
      <Period title={`${plainDay(first.value)} – ${plainDay(last)}`} turn={turn}>
        <Segments
          label="Zoom"
          value={zoom.value}
          choices={ZOOMS}
          onChange={(chosen) => {
            zoom.value = chosen;
          }}
        />
      </Period>
      <div class="sections" onWheel={onWheel}>
        <div role="grid" aria-label="Timeline">
          <div role="row" class="sections-head timeline-row">
            <div role="columnheader" class="timeline-name">
              Task
            </div>
            <Scale />
          </div>
          <Sections grid={grid} row={Row} span={2} />
        </div>
      </div>
    </div>
  );
}
