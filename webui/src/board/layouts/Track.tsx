// biome-ignore-all lint/a11y/useSemanticElements: a CSS grid cannot be made of table elements
// biome-ignore-all lint/a11y/useFocusableInteractive: the arrow keys move one tab stop
import { useSignal } from "@preact/signals";
import { ArrowLeft, ArrowRight } from "lucide-preact";
import type { Task } from "../../api/types";
import { addDays, daysBetween, shortDay } from "../../ui/days";
import { editTasks } from "../actions";
import { lateness } from "../marks";
import { targetsOf } from "../selection";
import { holds, today } from "../store";
import { changesTo, type Dates, type Grip, shifted, spanOf } from "./span";

interface Props {
  task: Task;
  first: string;
  length: number;
  goTo: (day: string) => void;
}

const LEAST_DRAG_PIXELS = 4;

/** Follow the pointer until it is let go, or Escape is pressed. */
function follow(start: PointerEvent, move: (x: number) => void, end: (keeps: boolean) => void) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let hasMoved = false;
  const finish = (keeps: boolean) => {
    end(keeps && hasMoved);
    listening.abort();
  };
  const onMove = ({ clientX }: PointerEvent) => {
    hasMoved ||= Math.abs(clientX - start.clientX) >= LEAST_DRAG_PIXELS;
    if (hasMoved) move(clientX);
  };
  const onUp = () => {
    // The click that ends a drag must not open the task.
    const signal = AbortSignal.timeout(0);
    if (hasMoved)
      addEventListener("click", (it) => it.stopPropagation(), { capture: true, signal });
    finish(true);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointercancel", () => finish(false), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(false), options);
}

function describe([from, to]: [string, string]): string {
  return [...new Set([from, to])].map((day) => shortDay(day, today.value)).join(" – ");
}

/** One task's stretch of the timeline. Its bar can be moved and resized, or drawn if it has none. */
export function Track({ task, first, length, goTo }: Props) {
  const preview = useSignal<Dates | null>(null);
  const span = spanOf(preview.value ?? task);

  const onPointerDown = (event: PointerEvent) => {
    const track = event.currentTarget as HTMLElement;
    const grip = (event.target as HTMLElement).dataset.grip as Grip | undefined;
    track.parentElement?.focus({ preventScroll: true });
    if (event.button || (span && !grip)) return;
    const box = track.getBoundingClientRect();
    const inDays = (pixels: number) => (pixels / box.width) * length;
    const dayAt = (x: number) => addDays(first, Math.floor(inDays(x - box.left)));
    let days = 0;
    const move = (x: number) => {
      days = Math.round(inDays(x - event.clientX));
      const [start = null, due = null] = [dayAt(event.clientX), dayAt(x)].sort();
      preview.value = grip
        ? shifted(task, grip, days)
        : { start: start === due ? null : start, due };
    };
    follow(event, move, (keeps) => {
      const dates = preview.value;
      preview.value = null;
      if (!keeps || !dates) return;
      editTasks(grip ? targetsOf(task.key) : [task.key], (it) =>
        changesTo(it, grip ? shifted(it, grip, days) : dates),
      );
    });
  };

  const [from, to] = span ? span.map((day) => daysBetween(first, day)) : [];
  let content = <span class="timeline-hint">Drag to set its dates</span>;
  if (span && from !== undefined && to !== undefined) {
    const [left, right] = [Math.max(-1, from), Math.min(length, to) + 1];
    const jump = (event: Event) => {
      event.stopPropagation();
      goTo(span[0]);
    };
    content =
      to < 0 || from >= length ? (
        <button
          type="button"
          class="timeline-away"
          tabIndex={-1}
          data-later={to >= 0}
          onClick={jump}
        >
          {to < 0 ? <ArrowLeft /> : <ArrowRight />}
          {describe(span)}
        </button>
      ) : (
        <div
          class={`timeline-bar ${lateness(task)}`}
          data-status={task.status}
          data-grip="both"
          data-label={right < length * 0.8 ? "after" : left > length * 0.2 ? "before" : "inside"}
          style={{ "--from": left, "--length": right - left }}
        >
          {holds(task, "start") && <i data-grip="start" />}
          {holds(task, "start") && <i data-grip="due" />}
          <span>{describe(span)}</span>
        </div>
      );
  }
  return (
    <div
      role="gridcell"
      class="timeline-track"
      data-undated={!span || undefined}
      onPointerDown={onPointerDown}
      // Else the browser would start dragging the whole row.
      onMouseDown={(event) => event.preventDefault()}
    >
      {content}
    </div>
  );
}
