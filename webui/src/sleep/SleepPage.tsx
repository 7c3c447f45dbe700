import "./sleep.css";
import { call } from "../api/client";
import type { PastSleep } from "../api/types";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { go } from "../app/route";
import { plural } from "../ui/format";
import { List } from "../ui/List";
import { Sheet } from "../ui/Sheet";
import { attempt, toast } from "../ui/toasts";
import { When } from "../ui/When";
import { Debt } from "./Debt";
import { dayOf, figures, Review } from "./Review";
import { Waiting } from "./Waiting";

const pastRow = (sleep: PastSleep) => (
  <li key={sleep.id}>
    <div>
      <p>{sleep.summary}</p>
      <small>
        {[dayOf(sleep), ...figures(sleep)].map((fact) => (
          <span key={fact}>{fact}</span>
        ))}
        {sleep.files_changed === 0 && <span>No file changed</span>}
      </small>
    </div>
    {!!sleep.files_changed && (
      <button
        type="button"
        class="button small"
        onClick={() => go("sleep", { id: sleep.id ?? undefined })}
      >
        Review {plural(sleep.files_changed, "file")}
      </button>
    )}
  </li>
);

export default function SleepPage({ params }: { params: Params }) {
  // The second and third cover a home or its state folder that has just been made.
  const isOurs = (path: string) => /\.sleep[^/]*\.json$|\/state$|^_[^/]+$/.test(path);
  const { reply, error, reload } = useCall("sleep/overview", {}, isOurs);
  if (!reply) return <Sheet title="Sleep">{error && <p class="error">{error}</p>}</Sheet>;
  const { status, history, problems } = reply;
  const reviewed = history.find((sleep) => sleep.id && sleep.id === params.id);
  if (reviewed && params.id) return <Review key={params.id} id={params.id} sleep={reviewed} />;
  const repair = async () => {
    for (const path of await call("sleep/repair", {})) toast(`Set aside as ${path}`);
  };
  const button = (label: string, work: () => Promise<unknown>) => (
    <button type="button" class="button small" onClick={() => attempt(work).then(reload)}>
      {label}
    </button>
  );
  return (
    <Sheet title="Sleep" summary="What your agent has yet to consolidate, and what it remembered.">
      {problems.map((problem) => (
        <div key={problem} class="notice danger sleep-notice" role="alert">
          <p>{problem} The file was left as it is.</p>
          {button("Set it aside", repair)}
        </div>
      ))}
      {status.sleep_started_at && (
        <div class="notice sleep-notice" role="status">
          <p>
            {status.is_sleeping ? "Asleep since " : "A sleep was left unfinished. It began "}
            <When at={status.sleep_started_at} />. Nothing is cleared until it is done.
          </p>
          {button("Give it up", () => call("sleep/cancel", {}))}
        </div>
      )}
      <Debt status={status} />
      <Waiting status={status}>
        <List
          title="History"
          items={history}
          row={pastRow}
          empty={
            <>
              No sleep yet. Type <code>/reverie-sleep</code> in Claude Code, then review here what
              it decided to remember.
            </>
          }
        />
      </Waiting>
    </Sheet>
  );
}
