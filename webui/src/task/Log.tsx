import { call } from "../api/client";
import type { LogEntry, Task } from "../api/types";
import { perform } from "../app/history";
import { plainDay } from "../ui/days";
import { LineField } from "../ui/LineField";
import { Markdown } from "../ui/Markdown";
import { attempt } from "../ui/toasts";

export function Log({ task, entries }: { task: Task; entries: LogEntry[] }) {
  const add = (text: string) =>
    attempt(() =>
      perform(`Logged in “${task.title}”`, () => call("tasks/log", { task: task.key, text })),
    );
  return (
    <section class="panel-section" aria-label="Log">
      <h3>Log</h3>
      <LineField
        class="input"
        aria-label="Add to the log"
        placeholder="Add to the log, then Enter"
        owner={task.key}
        add={add}
      />
      <ol class="log">
        {entries.map((entry, place) => (
          <li key={entries.length - place}>
            <p class="muted">
              {[entry.date?.replace(/^\d{4}-(0[1-9]|1[0-2])-\d\d/, plainDay), entry.label]
                .filter(Boolean)
                .join(" · ")}
            </p>
            <Markdown html={entry.text} path={task.path} />
          </li>
        ))}
      </ol>
    </section>
  );
}
