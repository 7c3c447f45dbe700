import { ArrowLeft, BookMarked, CircleStop, Play, Trash2 } from "lucide-preact";
import { call } from "../api/client";
import type { DebatePage } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { go, showNote } from "../app/route";
import { Activity } from "../chat/runs";
import { IconButton } from "../ui/IconButton";
import { Markdown } from "../ui/Markdown";
import { Segments } from "../ui/Segments";
import { attempt } from "../ui/toasts";
import { inCouncil, useProgress } from "./following";
import { Matrix } from "./Matrix";
import { Seating } from "./Seating";
import { Standing } from "./Standing";

const TABS = { overview: "Overview", rounds: "Rounds" };

function progress({ summary, chair_activity, runs_here }: DebatePage): string {
  const round = summary.status.match(/^round_(\d+)/)?.[1];
  const before = summary.status === "synthesizing" ? "Writing the report" : "Seating the council";
  const step = round && !chair_activity ? `Round ${round} of ${summary.rounds}` : before;
  const detail = runs_here ? chair_activity : "run by another program";
  return detail ? `${step} · ${detail}` : step;
}

function Part({ title, html }: { title: string; html: string }) {
  return (
    <section class="debate-part">
      {title && <h3>{title}</h3>}
      <Markdown html={html} />
    </section>
  );
}

function Actions({ page, act }: { page: DebatePage; act: (work: () => Promise<unknown>) => void }) {
  const { id: debate, stage } = page.summary;
  const announce = { announce: true };
  const remove = async () => {
    await perform("Deleted the debate", () => call("council/delete", { debate }), announce);
    go("council", {}, { replace: true });
  };
  const promote = () =>
    perform("Made the verdict a note", () => call("council/promote", { debate }), announce);
  const { note } = page;
  return (
    <>
      {page.runs_here && (
        <button
          type="button"
          class="button"
          onClick={() => act(() => call("council/stop", { debate }))}
        >
          <CircleStop /> Stop
        </button>
      )}
      {page.has_begun && (stage === "interrupted" || stage === "draft") && (
        <button
          type="button"
          class="button primary"
          title="Finished turns are not paid for again"
          onClick={() => act(() => call("council/run", { debate }))}
        >
          <Play /> Resume
        </button>
      )}
      {stage === "complete" && (
        <button
          type="button"
          class={note ? "button" : "button primary"}
          onClick={() => (note ? showNote(note) : act(promote))}
        >
          <BookMarked /> {note ? "Open the note" : "Promote to knowledge"}
        </button>
      )}
      {stage !== "running" && (
        <IconButton label="Delete debate" icon={<Trash2 />} onClick={() => attempt(remove)} />
      )}
    </>
  );
}

export function DebateView({ id, tab }: { id: string; tab?: string }) {
  const { reply: page, error, reload } = useCall("council/debate", { debate: id }, inCouncil);
  const isRunning = page?.summary.stage === "running";
  useProgress(reload, isRunning);
  const act = (work: () => Promise<unknown>) => attempt(work).then(reload);
  const isDecided = page?.summary.stage === "complete";
  const showsRounds = isDecided ? tab === "rounds" : page?.has_begun || isRunning;
  return (
    <main class="sheet debate">
      <div>
        <div class="row">
          <button type="button" class="button quiet" onClick={() => go("council", {})}>
            <ArrowLeft /> All debates
          </button>
          <span class="spacer" />
          {page && <Actions page={page} act={act} />}
        </div>
        {page && (
          <div class="debate-hero">
            <Standing debate={page.summary} />
            <h2>{page.summary.topic}</h2>
            {page.question_html && <Markdown html={page.question_html} />}
            {page.verdict_html && (
              <section class="verdict" aria-label="Verdict">
                <h3>Verdict</h3>
                <Markdown html={page.verdict_html} />
              </section>
            )}
            <div role="status">{isRunning && <Activity text={progress(page)} />}</div>
          </div>
        )}
        {(error ? [error] : page?.problems)?.map((problem) => (
          <p key={problem} class="run-failure" role="alert">
            {problem}
          </p>
        ))}
        {isDecided && page.seats.length > 0 && (
          <Segments
            label="Show"
            value={showsRounds ? "rounds" : "overview"}
            choices={TABS}
            onChange={(next) => go("council", { debate: id, tab: next }, { replace: true })}
          />
        )}
        {page && showsRounds && page.seats.length > 0 && <Matrix page={page} />}
        {page && !isDecided && !showsRounds && (
          <Seating
            page={page}
            reload={reload}
            start={(name) => act(() => call(name, { debate: id }))}
          />
        )}
        {page && !showsRounds && (
          <div>
            {page.sections.map((section, place) => (
              <Part key={place} {...section} />
            ))}
            {page.facts_html && <Part title="Constraints and known facts" html={page.facts_html} />}
          </div>
        )}
      </div>
    </main>
  );
}
