import { call } from "../api/client";
import type { LogEntry, Task } from "../api/types";
import { perform } from "../app/history";
import { Markdown } from "../ui/Markdown";
import { attempt } from "../ui/toasts";

export function Log({ task, entries }: { task: Task; entries: LogEntry[] }) {
  const add = async (input: HTMLInputElement) => {
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    const write = () => call("tasks/log", { task: task.key, text });
    if (!(await attempt(() => perform(`Logged in “${task.title}”`, write)))) input.value ||= text;
  };
  return (
    <section class="panel-section" aria-label="Log">
      <h3>Log</h3>
      <input
        class="input"
        aria-label="Add to the log"
        placeholder="Add to the log, then Enter"
        onKeyDown={(event) =>
          event.key === "Enter" && !event.isComposing && add(event.currentTarget)
        }
      />
      <ol class="log">
        {entries.map((entry, place) => (
          <li key={entries.length - place}>
            <p class="muted">{[entry.date, entry.label].filter(Boolean).join(" · ")}</p>
            <Markdown html={entry.text} path={task.path} />
          </li>
        ))}
      </ol>
    </section>
  );
}
