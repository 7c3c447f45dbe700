import type { SleepStatus } from "../api/types";
import { plural, sentence } from "../ui/format";

const TONES = ["--success", "--busy", "--high", "--danger"];
const STEPS_OF_LAST_LEVEL = 3;

export function Debt({ status }: { status: SleepStatus }) {
  const levels = Object.entries(status.levels);
  const place = levels.findIndex(([name]) => name === status.level);
  const since = plural(status.sessions_since_last_sleep, "session");
  return (
    <section class="box debt" aria-label="Debt" style={{ "--tone": `var(${TONES[place]})` }}>
      <div>
        <p class="count">Sleep debt</p>
        <h3>
          <strong>{status.debt}</strong> <span class="level">{status.level}</span>
        </h3>
        <p class="muted">
          {status.reasons.length
            ? sentence(status.reasons.join(", "))
            : `${since} ${status.last_sleep ? "since the last sleep" : "so far"}.`}{" "}
          {status.advice && (
            <>
              To sleep, type <code>/reverie-sleep</code> in Claude Code.
            </>
          )}
        </p>
      </div>
      <ol aria-hidden="true">
        {levels.map(([name, lowest], number) => {
          const first = Math.max(lowest, 1);
          const next = levels[number + 1]?.[1];
          const length = next ? next - first : STEPS_OF_LAST_LEVEL;
          return (
            <li key={name} class={number === place ? "" : "muted"}>
              <div>
                {Array.from({ length }, (_, step) => (
                  <i key={step} class={first + step <= status.debt ? "owed" : ""} />
                ))}
              </div>
              {name} <span class="count">{next ? `${lowest}–${next - 1}` : `${lowest}+`}</span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
