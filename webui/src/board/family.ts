import { computed } from "@preact/signals";
import type { Task } from "../api/types";
import { allTasks, taskOf } from "./store";

const family = computed(() => {
  const tasks = allTasks();
  const children = new Map<string, string[]>();
  for (const { parent, key } of tasks) {
    if (parent) (children.get(parent) ?? children.set(parent, []).get(parent))?.push(key);
  }
  const parents = tasks.filter((task) => children.size && children.has(task.id));
  return { children, parentKeys: new Map(parents.map((task) => [task.id, task.key])) };
});

export const subTasksOf = (task: Task): Task[] =>
  (family.value.children.get(task.id)?.toSorted() ?? []).flatMap((key) => taskOf(key) ?? []);

export const parentOf = (task: Task): Task | undefined =>
  task.parent ? taskOf(family.value.parentKeys.get(task.parent) ?? "") : undefined;
