import "./scatter.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Grid, Task } from "../../api/types";
import { plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Card, type CardProps } from "../Card";
import { cursor, focusCard, useStage } from "../cursor";
import { stepInList } from "../stage";
import { holds, isManual, openTask, taskOf } from "../store";
import { axisFor, type Dot, dotsOf, effortOf, labelsOf, worthOf } from "./dots";
import { SideList } from "./SideList";

const percent = (share: number) => `${share * 100}%`;

function plot(grid: Grid) {
  const tasks = (grid.cells[0]?.[0] ?? []).flatMap((key) => taskOf(key) ?? []);
  const scored = tasks.filter((task) => task.rice !== null);
  if (isManual.value) scored.sort((a, b) => (b.rice ?? 0) - (a.rice ?? 0));
  const across = axisFor(scored.map(effortOf), 0.5, 5);
  const up = axisFor(scored.map(worthOf), 1, 25);
  const dots = dotsOf(scored, across, up);
  const named = labelsOf(dots);
  return { scored, unscored: tasks.filter((task) => task.rice === null), across, up, dots, named };
}

function lists(grid: Grid, groups: Record<string, Task[]>): Grid {
  const entries = Object.entries(groups);
  return {
    ...grid,
    columns: entries.map(([label, { length }]) => ({
      value: label,
      label,
      count: length,
      also: [],
    })),
    cells: [entries.map(([, tasks]) => tasks.map((task) => task.key))],
  };
}

function describe({ tasks }: Dot): string {
  const lines = tasks.slice(0, 5).map((task) => `${task.title}: RICE ${task.rice}`);
  return [...lines, ...(tasks.length > 5 ? [`and ${tasks.length - 5} more`] : [])].join("\n");
}

const nameOf = ({ tasks }: Dot) => `${tasks[0]?.title}${tasks.length > 1 ? ", …" : ""}`;

function ScoredCard(props: CardProps) {
  return <Card {...props} showsScore />;
}

/** A ring round the dot of the card that has the keyboard. Apart, so that the dots hold still. */
function Ring({ dots }: { dots: Dot[] }) {
  const key = cursor.value?.key ?? openTask.value;
  const dot = key ? dots.find(({ tasks }) => tasks.some((task) => task.key === key)) : undefined;
  return dot ? (
    <span class="scatter-ring" style={{ left: percent(dot.x), bottom: percent(dot.y) }} />
  ) : null;
}

export default function Scatter({ grid: flat }: { grid: Grid }) {
  const { scored, unscored, across, up, dots, named } = useMemo(() => plot(flat), [flat]);
  const chosenId = useSignal<string | null>(null);
  const chosen = dots.find((dot) => dot.id === chosenId.value);
  const grid = useMemo(
    () =>
      lists(flat, {
        ...(chosen ? { "At this dot": chosen.tasks } : { Scored: scored }),
        "Not scored": unscored,
      }),
    [flat, chosen],
  );
  useStage({ grid, step: stepInList });
  const choose = (dot?: Dot) => {
    const [task, another] = dot?.tasks ?? [];
    chosenId.value = dot && another ? dot.id : null;
    if (task) focusCard({ lane: 0, column: 0, key: task.key });
    if (task && !another) openTask.value = task.key;
  };
  const largest = dots.reduce((most, dot) => Math.max(most, dot.tasks.length), 9);
  return (
    <div class="scatter">
      <figure
        class="scatter-figure"
        aria-label={`${plural(scored.length, "task")} by effort and value`}
      >
        <span class="scatter-up">Reach × impact × confidence</span>
        <div class="scatter-plot">
          {across.ticks.map((tick) => (
            <i
              key={`x${tick}`}
              class="scatter-x"
              style={{ left: percent(across.at(tick)) }}
              data-tick={tick}
            />
          ))}
          {up.ticks.map((tick) => (
            <i
              key={`y${tick}`}
              class="scatter-y"
              style={{ bottom: percent(up.at(tick)) }}
              data-tick={tick}
            />
          ))}
          {["Quick wins", "Big bets", "Fill-ins", "Time sinks"].map((corner) => (
            <small key={corner}>{corner}</small>
          ))}
          {dots.map((dot) => (
            <button
              key={dot.id}
              type="button"
              class="scatter-dot"
              tabIndex={-1}
              title={describe(dot)}
              aria-label={
                dot.tasks.length > 1 ? `${dot.tasks.length} tasks: ${describe(dot)}` : describe(dot)
              }
              data-status={dot.tasks.length > 1 ? "several" : dot.tasks[0]?.status}
              data-name={named.has(dot) ? nameOf(dot) : undefined}
              data-side={named.get(dot)?.side}
              style={{
                "--room": named.get(dot)?.room,
                left: percent(dot.x),
                bottom: percent(dot.y),
                "--share": Math.sqrt((dot.tasks.length - 1) / largest),
              }}
              onClick={() => choose(dot)}
            >
              {dot.tasks.length > 1 && dot.tasks.length < 100 && dot.tasks.length}
            </button>
          ))}
          <Ring dots={dots} />
          {!dots.length && (
            <div class="empty">
              <h2>No task has a RICE score yet</h2>
              <p>
                {unscored.some((task) => holds(task, "rice"))
                  ? "Open a task, or press R on its card, and give it a reach, impact, confidence and effort."
                  : "These tasks are in formats that have no place for one. A task that you add here has."}
              </p>
            </div>
          )}
        </div>
        <span class="scatter-across">Effort in weeks</span>
      </figure>
      <div class="scatter-lists">
        {scored.length > 0 && (
          <SideList cell={{ lane: 0, column: 0 }} card={ScoredCard} note="">
            {chosen && (
              <IconButton
                small
                label="List every scored task"
                icon={<X />}
                onClick={() => choose()}
              />
            )}
          </SideList>
        )}
        <SideList cell={{ lane: 0, column: 1 }} note="Every task here has a score." />
      </div>
    </div>
  );
}
