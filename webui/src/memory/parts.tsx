import "./memory.css";
import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { ComponentChild, ComponentChildren } from "preact";
import type { FeatureRow, Task } from "../api/types";
import type { Params } from "../app/feature";
import { perform } from "../app/history";
import { showProblems } from "../app/Problems";
import { go, route } from "../app/route";
import { Avatars, Due, labelOf, PriorityMark, ValueMark } from "../board/marks";
import { board, showTask } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { attempt } from "../ui/toasts";

/** A write whose toast offers undo, or says why it was refused. */
export function announce(...[label, write]: Parameters<typeof perform>): Promise<boolean> {
  return attempt(() => perform(label, write, { announce: true }));
}

function followArrows(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(".pick")];
  const next = items[items.indexOf(event.target as HTMLElement) + step];
  next?.focus();
  next?.click();
}

interface SplitProps {
  label: string;
  list: ComponentChildren;
  children: ComponentChildren;
}

/** A list on the left, and what is picked in it on the right. */
export function Split({ label, list, children }: SplitProps) {
  return (
    <div class="split">
      <nav aria-label={label} onKeyDown={followArrows}>
        {list}
      </nav>
      {children}
    </div>
  );
}

export function ListHeading({ title, add }: { title: string; add?: [string, () => void] }) {
  return (
    <h3 class="row">
      <span class="spacer">{title}</span>
      {add && <IconButton small label={add[0]} icon={<Plus />} onClick={add[1]} />}
    </h3>
  );
}

interface PickProps {
  label: string;
  icon: ComponentChild;
  params: Params;
  current: boolean;
  hint?: ComponentChild;
}

export function Pick({ label, icon, params, current, hint }: PickProps) {
  return (
    <button
      type="button"
      class="pick"
      aria-current={current}
      onClick={() => go(route.value.page, params)}
    >
      {icon}
      <span class="clipped spacer">{label}</span>
      {hint && <span class="count">{hint}</span>}
    </button>
  );
}

const BRIEF_LETTERS = 280;

/** The start of a long text, and a button for the rest. */
export function Brief({ text }: { text: string }) {
  const whole = useSignal<string | null>(null);
  if (text.length < 1.5 * BRIEF_LETTERS) return <>{text}</>;
  const isOpen = whole.value === text;
  const toggle = () => {
    whole.value = isOpen ? null : text;
  };
  return (
    <>
      {isOpen ? text : `${text.slice(0, BRIEF_LETTERS).replace(/\s+\S*$/, "")}…`}{" "}
      <button type="button" class="read-more" aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? "Less" : "More"}
      </button>
    </>
  );
}

type Counts = { done: number; total: number };

export const fraction = ({ done, total }: Counts): string => (total ? `${done}/${total}` : "");

export function Progress({ done, total }: Counts) {
  return (
    <span class="completion">
      <progress value={done} max={total || 1} aria-label="Tasks done" />
      <span class="count">{total ? `${done} of ${total} done` : "No tasks"}</span>
    </span>
  );
}

export function Badge({ kind, children }: { kind: string; children?: ComponentChildren }) {
  return (
    <span class="state-badge" data-kind={kind}>
      {children ?? kind.replaceAll("_", " ")}
    </span>
  );
}

export function TaskRows({ tasks, total }: { tasks: Task[]; total: number }) {
  return (
    <div class="lines">
      {tasks.map((task) => (
        <button key={task.key} type="button" onClick={() => showTask(task.key)}>
          <span class="row" title={labelOf("status", task.status)}>
            <ValueMark field="status" value={task.status} />
          </span>
          <span class="clipped spacer">{task.title}</span>
          <Due task={task} />
          <Avatars people={task.assignees} />
          <PriorityMark level={task.priority} />
        </button>
      ))}
      {total > tasks.length && <p class="muted">And {total - tasks.length} more, on the board.</p>}
    </div>
  );
}

export function FeatureRows({ features }: { features: FeatureRow[] }) {
  return (
    <div class="lines">
      {features.map((it) => (
        <button key={it.path} type="button" onClick={() => go("memory", { feature: it.slug })}>
          <span class="clipped spacer">
            {it.title} <span class="muted aside">{it.description}</span>
          </span>
          <Badge kind={it.status} />
          <Progress {...it} />
        </button>
      ))}
    </div>
  );
}

export function Refused({ error }: { error: string }) {
  return (
    <div class="empty" role="alert">
      <p>{error}</p>
      {board.value?.problems.some((it) => error.includes(it.path)) && (
        <button type="button" class="button" onClick={showProblems}>
          Show problems
        </button>
      )}
    </div>
  );
}
