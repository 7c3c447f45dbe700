import type { Task } from "../api/types";
import { editTasks } from "../board/actions";
import { LiveText } from "../ui/LiveText";

const UNITS = { reach: "1–10", impact: "1–5", confidence: "%", effort: "weeks" } as const;

/** The four inputs of a RICE score. One on which the tasks differ shows empty. */
export function RiceInputs({ tasks }: { tasks: Task[] }) {
  const keys = tasks.map((task) => task.key);
  return (
    <div class="rice">
      {Object.entries(UNITS).map(([name, unit]) => {
        const [value, another] = new Set(
          tasks.map((task) => task[name as keyof typeof UNITS] ?? ""),
        );
        return (
          <div key={name}>
            <small>{name}</small>
            <LiveText
              label={name}
              placeholder={unit}
              value={another === undefined ? String(value) : ""}
              onCommit={(text) => editTasks(keys, () => ({ [name]: text }))}
            />
          </div>
        );
      })}
    </div>
  );
}
