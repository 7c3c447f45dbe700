import "./task.css";
import { FileText, Trash2, X } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { deleteTasks, editTask, openNoteOf } from "../board/actions";
import { board, holds, OWN_SOURCE, openTask, sourceOf, taskOf, writtenTitle } from "../board/store";
import { sentence } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { LiveText } from "../ui/LiveText";
import { BodySection } from "./BodySection";
import { draftOf } from "./bodyDraft";
import { Log } from "./Log";
import { Properties } from "./Properties";
import { SubTasks } from "./SubTasks";

export function TaskPanel({ taskKey }: { taskKey: string }) {
  const present = taskOf(taskKey);
  // While its file is missing or unreadable, the last sight of the task holds what is being typed.
  const last = useRef(present);
  last.current = present ?? last.current;
  const task = last.current;
  const draft = useMemo(() => draftOf(taskKey), [taskKey]);
  const source = task && sourceOf(task);
  useLayoutEffect(() => {
    if (present && !present.line) draft.load();
  }, [present]);
  if (!task) return null;

  const close = () => {
    openTask.value = null;
    document
      .querySelector<HTMLElement>(`[data-task="${CSS.escape(taskKey)}"]`)
      ?.focus({ preventScroll: true });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    close();
  };
  const problems = board.value?.problems.filter((it) => it.path === task.path) ?? [];
  const warnings = problems.map((it) => `Line ${it.line ?? 1}: ${it.cause}`);
  if (!present && !problems.length) warnings.push("this task’s file was moved or deleted");
  return (
    <aside class="panel" aria-label="Task" tabIndex={-1} onKeyDown={onKeyDown}>
      <header class="panel-head">
        <button
          type="button"
          class="row muted panel-file"
          title="Open its note"
          onClick={() => openNoteOf(taskKey)}
        >
          <FileText />
          <code class="clipped">{task.line ? `${task.path}:${task.line}` : task.path}</code>
        </button>
        <span class="spacer" />
        {task.source !== OWN_SOURCE && <span class="badge">{source?.label}</span>}
        <IconButton label="Delete task" icon={<Trash2 />} onClick={() => deleteTasks([taskKey])} />
        <IconButton label="Close task" icon={<X />} onClick={close} />
      </header>
      <div class="panel-body">
        {warnings.map((warning) => (
          <p key={warning} class="edit-trouble" role="alert">
            {sentence(warning)}
          </p>
        ))}
        <div>
          <LiveText
            class="title"
            label="Title"
            value={writtenTitle(task)}
            onCommit={(title) => editTask(taskKey, { title })}
          />
          {/* Backlog.md keeps it in the body, which is shown below. */}
          {holds(task, "description") && task.source !== "backlog" && (
            <LiveText
              multiline
              label="Description"
              placeholder="Add a one-line description"
              value={task.description}
              onCommit={(description) => editTask(taskKey, { description })}
            />
          )}
        </div>
        <Properties task={task} />
        <SubTasks task={task} />
        {!task.line ? (
          <BodySection draft={draft} path={task.path} />
        ) : (
          <section class="panel-section">
            <p class="muted">This task is line {task.line} of a note.</p>
            <button type="button" class="button" onClick={() => openNoteOf(taskKey)}>
              Open the note
            </button>
          </section>
        )}
        {source?.has_log && <Log task={task} entries={draft.rendered.value?.log ?? []} />}
      </div>
    </aside>
  );
}
