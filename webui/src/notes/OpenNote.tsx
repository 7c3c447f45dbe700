import { useSignal } from "@preact/signals";
import { Ellipsis, PanelRight, Pencil, SquareKanban } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../api/client";
import type { Params } from "../app/feature";
import { showTask } from "../board/store";
import { sentence } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { opens } from "../ui/Popover";
import { attempt, toast } from "../ui/toasts";
import { FileMenu, fileCommands } from "./actions";
import { Bar } from "./Bar";
import { EditButton, Editor, Trouble, useEditing } from "./Editing";
import { OtherFile } from "./OtherFile";
import { withoutMd } from "./paths";
import { type Place, Properties, Reading } from "./Reading";
import { SidePanel } from "./SidePanel";
import { fresh, noteCommands, scrollPlaces, showsSidePanel } from "./state";
import type { NoteDraft } from "./useNote";

/** The first line on screen, in the rendered text or in the editor. None at the very top. */
function topLine(scroller: HTMLElement | null): number | undefined {
  if (!scroller?.scrollTop) return;
  const { top } = scroller.getBoundingClientRect();
  const blocks = [...scroller.querySelectorAll<HTMLElement>("[data-line]")];
  const first = blocks.find((it) => it.getBoundingClientRect().top >= top) ?? blocks.at(-1);
  return first && Number(first.dataset.line);
}

/** `params` is given once the address names this note. */
export function OpenNote({ draft, params }: { draft: NoteDraft; params?: Params }) {
  const { path } = draft.source;
  const note = draft.rendered.value;
  const editing = useEditing(draft);
  const place = useSignal<Place | undefined>(undefined);
  const scroller = useRef<HTMLDivElement>(null);
  const isEditable = note?.kind === "note" || editing.value;
  const exists = note?.kind !== "missing";

  const toggleEditing = () => {
    if (draft.isStuck) return;
    const line = topLine(scroller.current);
    const start = editing.value ? undefined : { line: note?.parts[0]?.line ?? 1, isAtTop: true };
    place.value = line ? { line, isQuiet: true } : start;
    if (editing.value) scroller.current?.focus({ preventScroll: true });
    editing.value = !editing.value;
  };
  useLayoutEffect(() => {
    const edit = {
      label: "Edit or read note",
      icon: <Pencil />,
      keys: "Ctrl E",
      run: toggleEditing,
    };
    const commands = exists ? fileCommands(path, !!note?.pinned) : [];
    noteCommands.current = isEditable ? [edit, ...commands] : commands;
    return () => {
      noteCommands.current = [];
    };
  });
  useLayoutEffect(() => {
    if (fresh.value !== path || note?.kind !== "note") return;
    fresh.value = null;
    editing.value = true;
  }, [fresh.value, note?.kind]);
  useLayoutEffect(() => {
    if (!params || !note) return;
    const { line, anchor } = params;
    if (document.activeElement === document.body) scroller.current?.focus();
    if (line) place.value = { line: Number(line) || 1 };
    else if (!anchor) scroller.current?.scrollTo(0, scrollPlaces.get(path) ?? 0);
    else if (note.kind === "note") {
      attempt(async () => {
        const found = await call("notes/anchor", { path, anchor });
        if (found) place.value = { line: found };
        else toast(`This note has no “${anchor}”.`);
      });
    }
  }, [params, !note]);

  const task = note?.task;
  const repeatsTitle = note?.outline[0]?.[1].toLowerCase() === note?.title.toLowerCase();
  return (
    <>
      <div class="notes-middle">
        <Bar place={withoutMd(path)}>
          {task && (
            <button type="button" class="button quiet small" onClick={() => showTask(task)}>
              <SquareKanban />
              Show on board
            </button>
          )}
          {isEditable && <EditButton draft={draft} editing={editing} onToggle={toggleEditing} />}
          {exists && (
            <IconButton
              label="More"
              icon={<Ellipsis />}
              {...opens(() => (
                <FileMenu
                  path={path}
                  commands={fileCommands(path, !!draft.rendered.value?.pinned)}
                />
              ))}
            />
          )}
          <IconButton
            label={showsSidePanel.value ? "Hide outline and links" : "Show outline and links"}
            icon={<PanelRight />}
            onClick={() => {
              showsSidePanel.value = !showsSidePanel.value;
            }}
          />
        </Bar>
        <Trouble draft={draft} />
        {note?.problem && <p class="edit-trouble">{sentence(note.problem)}</p>}
        <div
          ref={scroller}
          class="note-scroller"
          tabIndex={-1}
          onScroll={(event) => scrollPlaces.set(path, event.currentTarget.scrollTop)}
        >
          {isEditable ? (
            <article
              class={`note-sheet ${repeatsTitle ? "repeats-title" : ""}`}
              aria-label={note?.title}
            >
              <h2 class="note-title">{note?.title}</h2>
              {editing.value ? (
                <Editor draft={draft} place={place.value} />
              ) : (
                <>
                  <Properties properties={note?.properties ?? []} />
                  <Reading draft={draft} place={place.value} />
                </>
              )}
            </article>
          ) : (
            note && <OtherFile note={note} />
          )}
        </div>
      </div>
      {note && showsSidePanel.value && (
        <SidePanel
          note={note}
          onPick={(line) => {
            place.value = { line };
          }}
        />
      )}
    </>
  );
}
