import "./palette.css";
import { useSignal } from "@preact/signals";
import { Brain, CircleDot, FileText, History, Search, Sparkles, Terminal } from "lucide-preact";
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call, revision } from "../api/client";
import type { Calls, SearchHit, SearchResults } from "../api/types";
import { useCall } from "../api/useCall";
import type { Command } from "../app/feature";
import { go, showNote } from "../app/route";
import { progress } from "../app/session";
import { showTask } from "../board/store";
import { closeDialog } from "../ui/Dialog";
import { refusal } from "../ui/toasts";
import { commandsFor } from "./commands";

type Request = Required<Calls["search"]["request"]>;

const COMMANDS_BESIDE_HITS = 3;
const ASK_AGAIN_MS = 1000;
const NONE: SearchResults = { hits: [], notice: "", is_partial: false };
const KINDS: Record<string, [label: string, icon: ComponentChild]> = {
  note: ["Notes", <FileText />],
  task: ["Tasks", <CircleDot />],
  feature: ["Features", <Sparkles />],
  core: ["Memory", <Brain />],
  changelog: ["Changelog", <History />],
};

function open({ kind, path, line }: SearchHit): void {
  if (kind === "task") showTask(path);
  else if (kind === "changelog") go("releases", { view: "changelog" });
  else showNote(path, { line });
}

const marked = (runs: string[]) => runs.map((run, at) => (at % 2 ? <mark>{run}</mark> : run));

function HitRow({ hit }: { hit: SearchHit }) {
  return (
    <>
      {KINDS[hit.kind]?.[1]}
      <span class="clipped palette-title">{marked(hit.title)}</span>
      <span class="clipped palette-path">{hit.path}</span>
      <p>{marked(hit.snippet)}</p>
    </>
  );
}

function CommandRow({ command }: { command: Command }) {
  return (
    <>
      {command.icon ?? <Terminal />}
      <span class="clipped">{command.label}</span>
      <span class="palette-keys">
        {command.keys?.split(" ").map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </span>
    </>
  );
}

function Filters({
  request,
  change,
}: {
  request: Request;
  change: (to: Partial<Request>) => void;
}) {
  const facets = useCall("search/facets", {}).reply;
  const choice = (name: "tag" | "folder", values: string[] = []) => (
    <select
      aria-label={`Only this ${name}`}
      onChange={(event) => change({ [name]: event.currentTarget.value })}
    >
      <option value="">Any {name}</option>
      {values.map((value) => (
        <option key={value}>{value}</option>
      ))}
    </select>
  );
  return (
    <div class="palette-filters">
      {Object.entries(KINDS).map(([kind, [label]]) => (
        <button
          key={kind}
          type="button"
          class="button quiet small"
          aria-pressed={request.kind === kind}
          onClick={() => change({ kind: request.kind === kind ? "" : kind })}
        >
          {label}
        </button>
      ))}
      <span class="spacer" />
      {choice("tag", facets?.tags)}
      {choice("folder", facets?.folders)}
    </div>
  );
}

/** Its own component, as progress changes many times a second. */
function Indexing() {
  const [done, total] = progress.value ?? [];
  const count = total ? ` (${done?.toLocaleString()} of ${total.toLocaleString()} files)` : "";
  return (
    <p class="palette-notice muted" role="status">
      Still indexing{count}. These are the results so far.
    </p>
  );
}

/** One search is under way at a time; the next is for whatever has been typed by then. */
function useHits(request: Request, mayRefresh: boolean) {
  const found = useSignal<SearchResults & { asked?: Request; at?: number; error?: string }>(NONE);
  const isBusy = useRef(false);
  useLayoutEffect(() => {
    const at = revision.value;
    if (isBusy.current || (found.value.asked === request && found.value.at === at)) return;
    isBusy.current = true;
    const isSearch = request.query.trim() && !request.query.startsWith(">");
    (isSearch ? call("search", request) : Promise.resolve(NONE))
      .catch((cause) => ({ ...NONE, error: refusal(cause) }))
      .then((outcome) => {
        isBusy.current = false;
        found.value = { asked: request, at, ...outcome };
      });
  }, [request, found.value, revision.value]);
  useLayoutEffect(() => {
    if (!found.value.is_partial || !mayRefresh) return;
    const timer = setTimeout(() => {
      found.value = { ...found.value, at: undefined };
    }, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [found.value, mayRefresh]);
  return found.value;
}

export function Palette() {
  const dialog = useRef<HTMLDialogElement>(null);
  const request = useSignal<Request>({ query: "", kind: "", tag: "", folder: "" });
  const chosen = useSignal(0);
  const wantsToOpen = useSignal(false);
  // Rows hold still while the user moves among them.
  const { asked, hits, notice, is_partial, error } = useHits(request.value, chosen.value === 0);
  const { query, kind, tag, folder } = request.value;
  const isCurrent = asked === request.value;
  const change = (to: Partial<Request>) => {
    request.value = { ...request.value, ...to };
    chosen.value = 0;
    wantsToOpen.value = false;
  };

  const commands = kind || tag || folder ? [] : commandsFor(query.replace(/^>/, ""));
  const rows = [
    ...commands
      .slice(0, hits.length ? COMMANDS_BESIDE_HITS : undefined)
      .map((command) => ({ view: <CommandRow command={command} />, run: command.run })),
    ...hits.map((hit) => ({ view: <HitRow hit={hit} />, run: () => open(hit) })),
  ];
  const choose = (place: number) => {
    const row = rows[place];
    if (!row) return;
    closeDialog();
    row.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) chosen.value = (chosen.value + step + rows.length) % (rows.length || 1);
    else wantsToOpen.value = true;
  };

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    dialog.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [chosen.value]);
  // Enter waits for the results of all that was typed, so that it never opens an earlier one.
  useLayoutEffect(() => {
    if (
      wantsToOpen.value &&
      (isCurrent || chosen.value < Math.min(commands.length, COMMANDS_BESIDE_HITS))
    )
      choose(chosen.value);
  }, [wantsToOpen.value, isCurrent]);

  const hint = query.trim()
    ? isCurrent
      ? "Nothing was found. Try fewer or other words."
      : "Searching…"
    : "Type to search.";
  return (
    <dialog
      ref={dialog}
      class="palette"
      aria-label="Search and commands"
      onCancel={closeDialog}
      onPointerDown={(event) => event.target === dialog.current && closeDialog()}
    >
      <label class="palette-query">
        <Search />
        <input
          role="combobox"
          aria-label="Search the vault, or run a command"
          aria-expanded={rows.length > 0}
          aria-controls="palette-rows"
          aria-activedescendant={rows.length ? `palette-${chosen.value}` : undefined}
          placeholder="Search the vault, or type > for commands"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => change({ query: event.currentTarget.value })}
          onKeyDown={onKeyDown}
        />
      </label>
      <Filters request={request.value} change={change} />
      {is_partial && <Indexing />}
      {notice && (
        <p class="palette-notice muted" role="status">
          {notice}
        </p>
      )}
      <div
        id="palette-rows"
        role="listbox"
        aria-label="Results"
        tabIndex={-1}
        hidden={!rows.length}
      >
        {rows.map((row, place) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the search box takes the keys
          <div
            key={place}
            id={`palette-${place}`}
            role="option"
            tabIndex={-1}
            aria-selected={place === chosen.value}
            onClick={() => choose(place)}
          >
            {row.view}
          </div>
        ))}
      </div>
      {!rows.length && !is_partial && (
        <p class={`palette-hint ${error ? "error" : "muted"}`} role="status">
          {error ?? hint}
        </p>
      )}
    </dialog>
  );
}
