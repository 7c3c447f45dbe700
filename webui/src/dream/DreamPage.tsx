import "./dream.css";
import { useSignal } from "@preact/signals";
import { Pause, Play, Sparkles } from "lucide-preact";
import { call } from "../api/client";
import type { DreamEvent, DreamOverview, Finding } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { showNote } from "../app/route";
import { Checkbox } from "../ui/Checkbox";
import { capitalised, plural, sentence } from "../ui/format";
import { List } from "../ui/List";
import { Sheet } from "../ui/Sheet";
import { attempt, toast } from "../ui/toasts";
import { When } from "../ui/When";

const KINDS: Record<string, [title: string, meaning: string]> = {
  disagreement: ["Notes that disagree", "Notes that are much alike but differ in a fact."],
  drift: ["Drifted notes", "Notes about code that has changed since they were last checked."],
  merge: ["Merged notes", "Near-duplicates, told once in a new note that cites them."],
  pattern: ["Patterns", "Subjects that come up in one agent session after another."],
  decay: ["Faded notes", "Notes long unchanged and unread, which rank a little lower in search."],
};

function Paths({ paths }: { paths: string[] }) {
  return (
    <div class="dream-paths">
      {paths.map((path) => (
        <button key={path} type="button" title={path} onClick={() => showNote(path)}>
          {path.split("/").at(-1)}
        </button>
      ))}
    </div>
  );
}

function Result({ id, title, reason, paths, note }: Finding) {
  const dismiss = () =>
    perform(`Dismissed “${title}”`, () => call("dream/dismiss", { result: id }), {
      announce: true,
    });
  return (
    <li key={id}>
      <div>
        <strong>{title}</strong>
        <p class="muted">{reason}</p>
        <Paths paths={note ? [note, ...paths] : paths} />
      </div>
      <button
        type="button"
        class="button quiet small"
        aria-label={`Dismiss ${title}`}
        onClick={() => attempt(dismiss)}
      >
        Dismiss
      </button>
    </li>
  );
}

function Findings({ findings }: DreamOverview) {
  const names = new Set([...Object.keys(KINDS), ...findings.map((it) => it.kind)]);
  const kinds = [...names].map((kind) => ({
    title: KINDS[kind]?.[0] ?? capitalised(kind),
    meaning: KINDS[kind]?.[1],
    items: findings.filter((it) => it.kind === kind),
  }));
  const unfound = kinds.filter(({ items }) => !items.length);
  return (
    <>
      {kinds.map(
        ({ title, items }) =>
          items.length > 0 && <List key={title} title={title} items={items} row={Result} />,
      )}
      {unfound.length > 0 && (
        <section class="box">
          <h3>{findings.length ? "A dream also looks for" : "What a dream looks for"}</h3>
          <dl class="dream-kinds">
            {unfound.map(({ title, meaning }) => [
              <dt key={title}>{title}</dt>,
              <dd key={meaning} class="muted">
                {meaning}
              </dd>,
            ])}
          </dl>
        </section>
      )}
    </>
  );
}

const MOST_EVENTS = 200;

function Run({ start, log }: { start: DreamEvent; log: DreamEvent[] }) {
  const events = log.filter((it) => it.run_id === start.run_id);
  const end = events.find((it) => it.event === "completed");
  return (
    <li>
      <details class="dream-run">
        <summary>{end?.reason ?? "Under way, or cut off."}</summary>
        <code class="muted">{start.run_id}</code>
        {events.slice(0, MOST_EVENTS).map(({ event, kind, title, reason }, at) => (
          <p key={at}>
            <span class="muted">{kind || event}</span> {title && <strong>{title}. </strong>}
            {reason}
          </p>
        ))}
        {events.length > MOST_EVENTS && (
          <p class="muted">
            For the rest, run <code>reverie dream log</code>.
          </p>
        )}
      </details>
      <When at={start.at} />
    </li>
  );
}

function Controls({ paused, obstacle }: DreamOverview) {
  const isRunning = useSignal(false);
  const run = async () => {
    isRunning.value = true;
    await attempt(async () => toast(await call("dream/run", {})));
    isRunning.value = false;
  };
  const pause = () =>
    perform(paused ? "Resumed dreaming" : "Paused dreaming", () =>
      call("dream/pause", { paused: !paused }),
    );
  return (
    <>
      <button type="button" class="button" onClick={() => attempt(pause)}>
        {paused ? <Play /> : <Pause />}
        {paused ? "Resume dreaming" : "Pause dreaming"}
      </button>
      <button
        type="button"
        class="button primary"
        disabled={isRunning.value || !!obstacle}
        onClick={run}
      >
        <Sparkles />
        {isRunning.value ? "Dreaming…" : "Dream now"}
      </button>
    </>
  );
}

function Schedule({
  scheduled,
  minutes,
  obstacle,
  reload,
}: DreamOverview & { reload: () => Promise<void> }) {
  const save = (on: boolean) =>
    perform("Changed the dream schedule", () => call("dream/schedule", { scheduled: on })).then(
      reload,
    );
  const every = minutes % 60 ? plural(minutes, "minute") : plural(minutes / 60, "hour");
  return (
    <section class="box">
      <label class="row">
        <Checkbox checked={scheduled} save={save} />
        Dream every {every} while this vault is open and no agent is at work
      </label>
      {obstacle && <p role="status">{sentence(obstacle)} No dream starts until that ends.</p>}
    </section>
  );
}

export default function DreamPage() {
  const { reply, error, reload } = useCall("dream", {}, (path) =>
    /\/(\.local|dismissed|\.sleep)/.test(path),
  );
  return (
    <Sheet
      title="Dream"
      summary="Reverie tidies the memory with no model. It changes none of your notes."
      actions={reply && <Controls {...reply} />}
    >
      {error && <p class="error">{error}</p>}
      {reply && (
        <>
          <Schedule {...reply} reload={reload} />
          <Findings {...reply} />
          <List
            title="Runs"
            items={reply.log.filter((it) => it.event === "started").reverse()}
            row={(start) => <Run key={start.run_id} start={start} log={reply.log} />}
            empty="None yet. Choose Dream now to see what Reverie finds."
          />
        </>
      )}
    </Sheet>
  );
}
