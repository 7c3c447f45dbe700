import { FileText, GitFork, Package, Puzzle, SquareCheck, SquareKanban } from "lucide-preact";
import type { Task } from "../api/types";
import { openNoteOf } from "./actions";
import { parentOf, subTasksOf } from "./family";
import { cardProps } from "./interactions";
import { Avatars, Due, labelOf, PriorityMark, Tag, UrgencyMark } from "./marks";
import { valuesOf } from "./pending";
import type { Place } from "./stage";
import { customFields, OWN_SOURCE, shows, sourceOf } from "./store";

export interface CardProps {
  task: Task;
  place: Place;
  isTabStop: boolean;
}

export const CARD_HEIGHT = 82;
const MOST_TAGS = 4;

/** Where a task from another tool lives. A click opens its note at its line. */
export function SourceMark({ task }: { task: Task }) {
  if (task.source === OWN_SOURCE || !shows.value.source) return null;
  const Icon = { kanban: SquareKanban, backlog: Package }[task.source] ?? FileText;
  const place = task.line ? `${task.path}, line ${task.line}` : task.path;
  const open = (event: Event) => {
    event.stopPropagation();
    openNoteOf(task.key);
  };
  const noteName = task.path.replace(/.*\/|\.md$/gi, "");
  return (
    <button
      type="button"
      class="fact source-mark"
      tabIndex={-1}
      title={`${sourceOf(task)?.label}: open ${place}`}
      onClick={open}
    >
      <Icon />
      <span class="clipped">
        {task.line ? noteName : task.source === "backlog" ? task.id : sourceOf(task)?.label}
      </span>
    </button>
  );
}

/** How far along its checklist and its sub-tasks are. */
export function Progress({ task }: { task: Task }) {
  const subTasks = shows.value.subtasks ? subTasksOf(task) : [];
  return (
    <>
      {shows.value.checklist && task.checkboxes > 0 && (
        <span class="fact" title="Checklist">
          <SquareCheck />
          {task.checked}/{task.checkboxes}
        </span>
      )}
      {subTasks.length > 0 && (
        <span class="fact" title="Sub-tasks">
          <GitFork />
          {subTasks.filter((it) => it.status === "completed").length}/{subTasks.length}
        </span>
      )}
    </>
  );
}

/** The small facts that the chosen card properties ask for. */
function Facts({ task, showsScore }: { task: Task; showsScore?: boolean }) {
  const shown = shows.value;
  // Medium is every task's default, so marking it would say nothing.
  const hasUrgency = shown.urgency && task.urgency !== null && task.urgency !== "medium";
  return (
    <div class="facts">
      {(shown.rice || showsScore) && task.rice !== null && (
        <span class="fact">RICE {task.rice}</span>
      )}
      {hasUrgency && <UrgencyMark level={task.urgency} />}
      {shown.due && <Due task={task} />}
      <Progress task={task} />
      {shown.version && task.version && <span class="fact">{task.version}</span>}
      {shown.feature && task.feature && (
        <span class="fact" title="Feature">
          <Puzzle />
          <span class="clipped">{labelOf("feature", task.feature)}</span>
        </span>
      )}
      {shown.custom &&
        customFields.value.map(({ name, label }) =>
          valuesOf(task, name).map((value) => (
            <span key={name} class="fact">
              <span class="clipped">{`${label}: ${value}`}</span>
            </span>
          )),
        )}
      {shown.tags && task.tags.slice(0, MOST_TAGS).map((tag) => <Tag key={tag} name={tag} />)}
      {shown.tags && task.tags.length > MOST_TAGS && (
        <span class="fact">+{task.tags.length - MOST_TAGS}</span>
      )}
      <SourceMark task={task} />
    </div>
  );
}

export function Card({ task, place, isTabStop, showsScore }: CardProps & { showsScore?: boolean }) {
  const shown = shows.value;
  const parent = shown.subtasks && parentOf(task);
  return (
    <article class="card" aria-label={task.title} {...cardProps(place, isTabStop)}>
      {parent && (
        <p class="clipped muted card-parent" title={`A sub-task of ${parent.title}`}>
          {parent.title} ›
        </p>
      )}
      <div class="card-top">
        {shown.priority && <PriorityMark level={task.priority} />}
        <h3 dir="auto">{task.title}</h3>
        {shown.assignee && <Avatars people={task.assignees} />}
      </div>
      {shown.description && task.description && (
        <p class="clipped muted" dir="auto">
          {task.description}
        </p>
      )}
      <Facts task={task} showsScore={showsScore} />
    </article>
  );
}
