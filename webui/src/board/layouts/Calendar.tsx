import "./calendar.css";
import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Grid } from "../../api/types";
import { addDays, longDay, monthName, monthStart, WEEKDAYS, weeksOf } from "../../ui/days";
import { rectOf } from "../../ui/geometry";
import { IconButton } from "../../ui/IconButton";
import { editTasks, rescheduled } from "../actions";
import type { CardProps } from "../Card";
import { cursor, useStage } from "../cursor";
import { dropProps } from "../dragging";
import { cardProps } from "../interactions";
import { STEPS } from "../keys";
import { isOpen, lateness, ValueMark } from "../marks";
import { NONE } from "../pending";
import { AddButton, adding, QuickAdd } from "../QuickAdd";
import { targetsOf } from "../selection";
import { type Cell, type Place, sameCell } from "../stage";
import { taskOf, today } from "../store";
import { PAGE_KEYS, Period } from "./Period";
import { SideList } from "./SideList";

const LINE_HEIGHT = 22;
const DAY_HEAD_HEIGHT = 28;

/** A column for each day, and a last one for the side list. */
function byDay(grid: Grid, days: string[], side: string): Grid {
  const due = new Map([...days, NONE].map((day): [string, string[]] => [day, []]));
  for (const key of grid.cells[0]?.[0] ?? []) due.get(taskOf(key)?.due ?? NONE)?.push(key);
  const columns = [...days, side].map((value) => ({
    value,
    label: value === NONE ? "No due date" : longDay(value),
    count: due.get(value)?.length ?? 0,
    also: [],
  }));
  const cells = [columns.map(({ value }) => due.get(value) ?? [])];
  return { ...grid, column_field: "due", columns, cells };
}

function Entry({ task, place, isTabStop }: CardProps) {
  return (
    <article
      class={`calendar-entry ${isOpen(task) ? lateness(task) : "done"}`}
      aria-label={task.title}
      title={task.title}
      {...cardProps(place, isTabStop)}
    >
      <ValueMark field="status" value={task.status} />
      <span class="clipped" dir="auto">
        {task.title}
      </span>
    </article>
  );
}

interface DayProps {
  grid: Grid;
  cell: Cell;
  month: string;
  lines: number;
  showAll: (day: string) => void;
}

function Day({ grid, cell, month, lines, showAll }: DayProps) {
  const { value: day = "", label } = grid.columns[cell.column] ?? {};
  const keys = grid.cells[0]?.[cell.column] ?? [];
  // The entries that fit slide along with the cursor, so that the keyboard reaches them all.
  const row = sameCell(cursor.value, cell) ? keys.indexOf(cursor.value?.key ?? "") : 0;
  const first = Math.max(0, row - lines + 1);
  return (
    <section
      class="calendar-day"
      aria-label={label}
      aria-current={day === today.value ? "date" : undefined}
      data-roomy={keys.length * 2 <= lines || undefined}
      data-outside={monthStart(day) !== month || undefined}
      {...dropProps(cell)}
    >
      <header>
        <span class="calendar-date">{Number(day.slice(8))}</span>
        <span class="spacer" />
        <AddButton cell={cell} tabIndex={-1} />
        {keys.length > lines && (
          <button type="button" class="count" tabIndex={-1} onClick={() => showAll(day)}>
            +{keys.length - lines} more
          </button>
        )}
      </header>
      {sameCell(adding.value, cell) && <QuickAdd cell={cell} />}
      {keys.slice(first, first + lines).map((key) => {
        const task = taskOf(key);
        const isTabStop = key === keys[Math.max(0, row)];
        return (
          task && <Entry key={key} task={task} place={{ ...cell, key }} isTabStop={isTabStop} />
        );
      })}
    </section>
  );
}

/** How many entries fit in a day. */
function useLines(weeks: number) {
  const ref = useRef<HTMLDivElement>(null);
  const height = useSignal(0);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const measure = () => {
      height.value = rectOf(box).height;
    };
    const resizes = new ResizeObserver(measure);
    resizes.observe(box);
    measure();
    return () => resizes.disconnect();
  }, []);
  const lines = Math.floor((height.value / weeks - DAY_HEAD_HEIGHT) / LINE_HEIGHT);
  return [ref, Math.max(1, lines)] as const;
}

export default function Calendar({ grid: flat }: { grid: Grid }) {
  const month = useSignal(monthStart(today.value));
  const listed = useSignal(NONE);
  const days = useMemo(() => weeksOf(month.value), [month.value]);
  const side = days.includes(listed.value) ? listed.value : NONE;
  const grid = useMemo(() => byDay(flat, days, side), [flat, days, side]);
  const [ref, lines] = useLines(days.length / 7);
  const sideCell = { lane: 0, column: days.length };

  const turn = (months: number) => {
    month.value = monthStart(months ? month.value : today.value, months);
  };
  const list = (day: string) => {
    listed.value = day;
  };
  const step = ({ column }: Cell, across: number, down: number) => {
    const next = column + across + down * 7;
    return down && Math.max(column, next) >= days.length ? undefined : { lane: 0, column: next };
  };
  const onKey = (event: KeyboardEvent, place: Place) => {
    const [across, down] = STEPS[event.key] ?? [];
    if (across === undefined || down === undefined || !event.shiftKey) return false;
    const due = taskOf(place.key)?.due;
    const day = due ? addDays(due, across + down * 7) : today.value;
    editTasks(targetsOf(place.key), (task) => rescheduled(task, day));
    if (!days.includes(day)) month.value = monthStart(day);
    return true;
  };
  useStage({ grid, step, onKey });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside
    <div
      class="calendar"
      onKeyDown={(event) => {
        const months = PAGE_KEYS[event.key];
        if (!months) return;
        event.preventDefault();
        turn(months);
      }}
    >
      <div class="calendar-month">
        <Period title={monthName(month.value)} turn={turn} />
        <div class="calendar-weekdays" aria-hidden="true">
          {WEEKDAYS.map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
        <div ref={ref} class="calendar-days">
          {days.map((day, column) => (
            <Day
              key={day}
              grid={grid}
              cell={{ lane: 0, column }}
              month={month.value}
              lines={lines}
              showAll={list}
            />
          ))}
        </div>
      </div>
      <SideList
        cell={sideCell}
        note={`Drop a task here to ${side === NONE ? "clear" : "set"} its due date.`}
      >
        {side !== NONE && (
          <IconButton
            small
            label="List tasks with no date"
            icon={<Undo2 />}
            onClick={() => list(NONE)}
          />
        )}
        <AddButton cell={sideCell} />
      </SideList>
    </div>
  );
}
