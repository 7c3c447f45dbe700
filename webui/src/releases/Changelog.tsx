import "./releases.css";
import { useSignal } from "@preact/signals";
import { Pencil, Plus, Trash2 } from "lucide-preact";
import { call } from "../api/client";
import type { ChangeReference, ChangeRow } from "../api/types";
import { useCall } from "../api/useCall";
import { go, showNote } from "../app/route";
import { Avatars } from "../board/marks";
import { showTask, today } from "../board/store";
import { announce, Badge, Brief, Refused } from "../memory/parts";
import { shortDay } from "../ui/days";
import { IconButton } from "../ui/IconButton";
import { Sheet } from "../ui/Sheet";
import { editEntry } from "./EntryDialog";

const PAGE = 60;

/** A date such as “spring” is shown as it is written. */
export function dayLabel(day: string, now: string): string {
  return /^\d{4}-\d\d-\d\d$/.test(day) ? shortDay(day, now) : day;
}

function Reference({ to: { text, task, note } }: { to: ChangeReference }) {
  const open = task ? () => showTask(task) : note ? () => showNote(note) : null;
  return open ? (
    <button type="button" class="clipped" onClick={open}>
      {text}
    </button>
  ) : (
    <span class="clipped">{text}</span>
  );
}

function Entry({ row: { entry, version, references } }: { row: ChangeRow }) {
  const remove = () =>
    announce("Deleted a changelog entry", () =>
      call("changelog/change", { old: entry, new: null }),
    );
  return (
    <article class="change">
      <header class="row">
        <Badge kind={entry.type} />
        {entry.breaking && <Badge kind="breaking" />}
        <b class="clipped">{entry.scope}</b>
        <span class="spacer" />
        <IconButton small label="Edit entry" icon={<Pencil />} onClick={() => editEntry(entry)} />
        <IconButton small label="Delete entry" icon={<Trash2 />} onClick={remove} />
        <Avatars people={entry.authors} />
        {version && (
          <button type="button" class="count" onClick={() => go("releases", { version })}>
            {version}
          </button>
        )}
      </header>
      <p>
        <Brief text={entry.summary || entry.description} />
      </p>
      {entry.summary && entry.summary !== entry.description && (
        <p class="muted">
          <Brief text={entry.description} />
        </p>
      )}
      {references.length > 0 && (
        <footer>
          {references.map((it) => (
            <Reference key={it.text} to={it} />
          ))}
        </footer>
      )}
    </article>
  );
}

export function Changelog() {
  const asked = useSignal({ search: "", kind: "", top: PAGE });
  const ask = (change: Partial<typeof asked.value>) => {
    asked.value = { ...asked.value, top: PAGE, ...change };
  };
  const { reply, error } = useCall("changelog/list", asked.value);
  const { search, kind, top } = asked.value;
  const days = new Map<string, ChangeRow[]>();
  for (const row of reply?.rows ?? []) {
    days.set(row.entry.date, [...(days.get(row.entry.date) ?? []), row]);
  }
  const actions = (
    <div class="row change-tools">
      <input
        class="input"
        type="search"
        aria-label="Search the changelog"
        placeholder="Search"
        onInput={(event) => ask({ search: event.currentTarget.value })}
      />
      <select
        class="input"
        aria-label="Filter by type"
        onChange={(event) => ask({ kind: event.currentTarget.value })}
      >
        <option value="">All types</option>
        {reply?.types.map((type) => (
          <option key={type}>{type}</option>
        ))}
      </select>
      <button type="button" class="button primary" onClick={() => editEntry()}>
        <Plus />
        Add entry
      </button>
    </div>
  );
  return (
    <Sheet title="Changelog" summary="What changed, and why" actions={actions}>
      {error && <Refused error={error} />}
      {reply?.total === 0 && (
        <p class="box muted">
          {search || kind
            ? "No entry matches."
            : "No entries yet. Add one here, or have your agent run: reverie changelog add"}
        </p>
      )}
      {[...days].map(([day, rows]) => (
        <section key={day} class="change-day">
          <h3 title={day}>{dayLabel(day, today.value) || "No date"}</h3>
          <div class="box">
            {rows.map((row) => (
              <Entry key={row.entry.scope + row.entry.description} row={row} />
            ))}
          </div>
        </section>
      ))}
      {reply && reply.total > top && (
        <button type="button" class="button" onClick={() => ask({ top: top + 2 * PAGE })}>
          Show older entries ({reply.total - top})
        </button>
      )}
    </Sheet>
  );
}
