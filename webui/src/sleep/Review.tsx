import { ArrowLeft, FileText, Undo2 } from "lucide-preact";
import { call } from "../api/client";
import type { PastSleep, SleepFile } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { go, showNote } from "../app/route";
import { formatDay } from "../ui/days";
import { plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Sheet } from "../ui/Sheet";
import { attempt, toast } from "../ui/toasts";

const OPEN_AT_FIRST = 20;
const SIGNS = { same: "", added: "+", removed: "−", gap: "⋯" };
const STANDINGS = { reverted: "Reverted", overwritten: "Edited there since, so it stays" };

export function dayOf(sleep: PastSleep): string {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(sleep.date) && !Number.isNaN(Date.parse(sleep.date));
  return isDay ? formatDay(sleep.date, { dateStyle: "medium" }) : sleep.date;
}

export function figures(sleep: PastSleep): string[] {
  return [
    `Debt ${sleep.debt_before} → ${sleep.debt_after}`,
    plural(sleep.sessions_processed, "session"),
    plural(sleep.bookmarks_processed, "bookmark"),
  ];
}

function revert(sleep: string, paths: string[]): void {
  attempt(async () => {
    const { overwritten } = await perform(
      `Reverted ${paths[0] ?? "the sleep"}`,
      () => call("sleep/revert", { sleep, paths }),
      { announce: true },
    );
    if (overwritten.length)
      toast(`Kept ${plural(overwritten.length, "file")}: a later edit changed the same place.`);
  });
}

function Diff({ sleep, file, open }: { sleep: string; file: SleepFile; open: boolean }) {
  const isGone = file.action === (file.standing === "reverted" ? "created" : "deleted");
  return (
    <section class={`sleep-diff ${file.standing}`} aria-label={file.path}>
      <details open={open}>
        <summary>
          <span class="clipped">{file.path}</span>
          {file.action !== "edited" && <span class="muted">{file.action}</span>}
          <span class="count">
            +{file.added} −{file.removed}
          </span>
        </summary>
        <div class="lines">
          {file.lines.map((line, number) => (
            <p key={number} class={line.kind}>
              <span>{SIGNS[line.kind]}</span>
              {line.text}
            </p>
          ))}
          {file.lines_left_out > 0 && (
            <p class="gap">
              <span />
              and {plural(file.lines_left_out, "more line")}
            </p>
          )}
        </div>
      </details>
      <div class="row">
        {file.standing === "applied" ? (
          <button type="button" class="button small" onClick={() => revert(sleep, [file.path])}>
            <Undo2 /> Revert
          </button>
        ) : (
          <span class="muted">{STANDINGS[file.standing]}</span>
        )}
        {file.path.endsWith(".md") && !isGone && (
          <IconButton small label="Open" icon={<FileText />} onClick={() => showNote(file.path)} />
        )}
      </div>
    </section>
  );
}

export function Review({ id, sleep }: { id: string; sleep: PastSleep }) {
  const { reply: files, error } = useCall("sleep/files", { sleep: id }, () => true);
  return (
    <Sheet
      title={`Sleep of ${dayOf(sleep)}`}
      summary={figures(sleep).join(" · ")}
      actions={
        <>
          <button type="button" class="button quiet" onClick={() => go("sleep", {})}>
            <ArrowLeft /> All sleeps
          </button>
          <button
            type="button"
            class="button"
            disabled={!files?.some((file) => file.standing === "applied")}
            onClick={() => revert(id, [])}
          >
            <Undo2 /> Revert all
          </button>
        </>
      }
    >
      <p class="sleep-summary">{sleep.summary}</p>
      {error && <p class="muted">{error}</p>}
      {files?.length === 0 && <p class="muted">This sleep changed no file.</p>}
      {files?.map((file, number) => (
        <Diff key={file.path} sleep={id} file={file} open={number < OPEN_AT_FIRST} />
      ))}
    </Sheet>
  );
}
