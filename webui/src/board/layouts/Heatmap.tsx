// biome-ignore-all lint/a11y/useSemanticElements: a CSS grid cannot be made of table elements
// biome-ignore-all lint/a11y/useFocusableInteractive: the arrow keys move one tab stop
import "./heatmap.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Grid, Task } from "../../api/types";
import { addDays, longDay, mondayOf, monthName, plainDay, WEEKDAYS } from "../../ui/days";
import { plural } from "../../ui/format";
import { Segments } from "../../ui/Segments";
import { useStage } from "../cursor";
import { STEPS } from "../keys";
import { taskOf, today } from "../store";
import { PAGE_KEYS, Period } from "./Period";
import { SideList } from "./SideList";

const WEEKS = 53;
const SHADES = 4;
const MEASURES = { all: "Any activity", created: "Created", done: "Completed", due: "Due" };
type Measure = keyof typeof MEASURES;

function daysOf(task: Task, measure: Measure): (string | null)[] {
  const done = task.status === "completed" ? (task.done ?? task.updated) : null;
  if (measure === "all") return [task.created, task.updated, done, ...task.logged];
  return [measure === "done" ? done : task[measure]];
}

function tasksByDay(grid: Grid, measure: Measure): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const key of grid.cells[0]?.[0] ?? []) {
    const task = taskOf(key);
    for (const day of task ? daysOf(task, measure) : []) {
      const keys = day && found.get(day);
      if (day && !keys) found.set(day, [key]);
      else if (keys && keys.at(-1) !== key) keys.push(key);
    }
  }
  return found;
}

/** The tops of the quartiles of the busy days, so that one huge day does not wash out the rest. */
function shadeOf(count: number, busy: number[]): number {
  const limits = Array.from({ length: SHADES - 1 }, (_, n) => busy[((n + 1) * busy.length) >> 2]);
  return count && 1 + limits.filter((limit) => count > (limit ?? 0)).length;
}

export default function Heatmap({ grid: flat }: { grid: Grid }) {
  const measure = useSignal<Measure>("all");
  const lastWeek = useSignal(mondayOf(today.value));
  const picked = useSignal<string | null>(null);
  const table = useRef<HTMLDivElement>(null);
  const byDay = useMemo(() => tasksByDay(flat, measure.value), [flat, measure.value]);
  const days = useMemo(
    () => Array.from({ length: WEEKS * 7 }, (_, n) => addDays(lastWeek.value, n - (WEEKS - 1) * 7)),
    [lastWeek.value],
  );
  const countOn = (day: string) => byDay.get(day)?.length ?? 0;
  const busy = days
    .map(countOn)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const [first = "", last = ""] = [days[0], days.at(-1)];
  const chosen =
    days.find((day) => day === picked.value) ??
    days.findLast((day) => day <= today.value && countOn(day)) ??
    (days.includes(today.value) ? today.value : last);
  const grid = useMemo(() => {
    const columns = [{ value: chosen, label: longDay(chosen), count: countOn(chosen), also: [] }];
    return { ...flat, columns, cells: [[byDay.get(chosen) ?? []]] };
  }, [byDay, chosen]);
  useStage({ grid });

  const hasKeyboard = useRef(false);
  useLayoutEffect(() => {
    const cell = table.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (hasKeyboard.current) cell?.focus();
    hasKeyboard.current = false;
  });
  const turn = (way: number) => {
    lastWeek.value = way ? addDays(lastWeek.value, way * 26 * 7) : mondayOf(today.value);
    if (!way) picked.value = today.value;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [weeks, down] = STEPS[event.key] ?? [(PAGE_KEYS[event.key] ?? 0) * 4, 0];
    if ((!weeks && !down) || event.altKey) return;
    event.preventDefault();
    hasKeyboard.current = true;
    picked.value = addDays(chosen, weeks * 7 + down);
    if (picked.value < first || picked.value > last) turn(Math.sign(weeks + down));
  };
  const total = new Set(days.flatMap((day) => byDay.get(day) ?? [])).size;
  const onClick = ({ target }: MouseEvent) => {
    picked.value = (target as HTMLElement).dataset.day ?? picked.value;
  };

  return (
    <div class="heatmap">
      <Period title={`${plainDay(first)} – ${plainDay(last)}`} turn={turn}>
        <Segments
          label="What to count"
          value={measure.value}
          choices={MEASURES}
          onChange={(next) => {
            measure.value = next;
          }}
        />
      </Period>
      <div class="heatmap-chart">
        <div class="heatmap-row" aria-hidden="true">
          <span />
          {days
            .filter((_, n) => n % 7 === 0)
            .map((day) => (
              <span key={day}>{day.slice(8) <= "07" && monthName(day).slice(0, 3)}</span>
            ))}
        </div>
        <div
          ref={table}
          role="grid"
          aria-label="Tasks a day"
          onKeyDown={onKeyDown}
          onClick={onClick}
        >
          {WEEKDAYS.map((name, weekday) => (
            <div key={name} role="row" class="heatmap-row">
              <span role="rowheader">{name}</span>
              {days
                .filter((_, n) => n % 7 === weekday)
                .map((day) => (
                  <div
                    key={day}
                    role="gridcell"
                    tabIndex={day === chosen ? 0 : -1}
                    aria-selected={day === chosen}
                    title={`${plainDay(day)}: ${plural(countOn(day), "task")}`}
                    data-day={day}
                    data-shade={shadeOf(countOn(day), busy)}
                    data-future={day > today.value || undefined}
                  />
                ))}
            </div>
          ))}
        </div>
        <footer class="row">
          <span class="spacer">
            {plural(total, "task")} on {plural(busy.length, "day")}
            {busy.length > 0 && `, at most ${busy.at(-1)?.toLocaleString()} on one`}
          </span>
          Fewer
          {Array.from({ length: SHADES + 1 }, (_, shade) => (
            <i key={shade} data-shade={shade} />
          ))}
          More
        </footer>
      </div>
      <SideList cell={{ lane: 0, column: 0 }} note="Nothing on this day. Choose a coloured one." />
    </div>
  );
}
