import type { Task } from "../api/types";
import { createSubTask, editTask } from "../board/actions";
import { subTasksOf } from "../board/family";
import { Avatars, Due } from "../board/marks";
import { showTask } from "../board/store";
import { LineField } from "../ui/LineField";
import { VirtualList } from "../ui/VirtualList";

const ROW_HEIGHT = 28;

function SubTask({ task }: { task: Task }) {
  const isDone = task.status === "completed";
  return (
    <div class="sub-task">
      <input
        type="checkbox"
        aria-label={`Complete ${task.title}`}
        checked={isDone}
        onChange={() => editTask(task.key, { status: isDone ? "todo" : "completed" })}
      />
      <button
        type="button"
        class={`clipped spacer ${isDone ? "muted" : ""}`}
        onClick={() => showTask(task.key)}
      >
        {task.title}
      </button>
      <Due task={task} />
      <Avatars people={task.assignees} />
    </div>
  );
}

export function SubTasks({ task }: { task: Task }) {
  const tasks = new Map(subTasksOf(task).map((it) => [it.key, it]));
  const done = [...tasks.values()].filter((it) => it.status === "completed").length;
  if (task.line && !tasks.size) return null;
  const row = (key: string) => {
    const subTask = tasks.get(key);
    return subTask && <SubTask task={subTask} />;
  };
  return (
    <section class="panel-section" aria-label="Sub-tasks">
      {tasks.size > 0 && (
        <>
          <h3>
            Sub-tasks {done}/{tasks.size}
          </h3>
          <VirtualList keys={[...tasks.keys()]} estimate={ROW_HEIGHT} label="Sub-tasks" row={row} />
        </>
      )}
      {!task.line && (
        <LineField
          class="input sub-task-add"
          aria-label="Add a sub-task"
          placeholder="+ Add a sub-task"
          owner={task.key}
          add={(title) => createSubTask(title, task.key)}
        />
      )}
    </section>
  );
}
