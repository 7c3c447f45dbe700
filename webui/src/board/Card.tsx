import type { Task } from "../api/types";
import type { Place } from "./cursor";
import { cardProps } from "./interactions";
import { Avatars, Checklist, Due, PriorityMark, Tag, UrgencyMark } from "./marks";
import { board, openTask } from "./store";

export interface CardProps {
  task: Task;
  place: Place;
  isTabStop: boolean;
}

const MOST_TAGS = 4;
// Has the browser note when a card was first painted, which the launch benchmark reads.
const PAINT_TIMING = { elementtiming: "card" };

/** The small facts that the chosen card properties ask for. */
export function Facts({ task }: { task: Task }) {
  const shows = board.value?.card_props ?? {};
  // Medium is every task's default, so marking it would say nothing.
  const hasUrgency = shows.urgency && task.urgency !== null && task.urgency !== "medium";
  return (
    <div class="facts">
      {hasUrgency && <UrgencyMark level={task.urgency} />}
      {shows.due && <Due task={task} />}
      {shows.checklist && <Checklist task={task} />}
      {shows.version && task.version && <span class="fact">{task.version}</span>}
      {shows.rice && task.rice !== null && <span class="fact">RICE {task.rice}</span>}
      {shows.tags && task.tags.slice(0, MOST_TAGS).map((tag) => <Tag key={tag} name={tag} />)}
      {shows.tags && task.tags.length > MOST_TAGS && (
        <span class="fact">+{task.tags.length - MOST_TAGS}</span>
      )}
    </div>
  );
}

export function Card({ task, place, isTabStop }: CardProps) {
  const shows = board.value?.card_props ?? {};
  return (
    <article
      class="card"
      aria-label={task.title}
      aria-current={openTask.value === task.key || undefined}
      {...cardProps(place, isTabStop)}
    >
      <div class="card-top">
        {shows.priority && <PriorityMark level={task.priority} />}
        <h3 dir="auto" {...PAINT_TIMING}>
          {task.title}
        </h3>
        {shows.assignee && <Avatars people={task.assignees} />}
      </div>
      {shows.description && task.description && (
        <p class="clipped muted" dir="auto">
          {task.description}
        </p>
      )}
      <Facts task={task} />
    </article>
  );
}
