import { useCall } from "../api/useCall";
import { showNote } from "../app/route";
import { plural } from "../ui/format";
import { VirtualList } from "../ui/VirtualList";
import { askForNewNote } from "./actions";
import { Bar } from "./Bar";
import { folderOf } from "./paths";

const ROW_HEIGHT = 54;

function NoNotes({ tag }: { tag?: string }) {
  return (
    <div class="empty">
      <h2>{tag ? `No note is tagged #${tag}` : "No notes yet"}</h2>
      <p>
        Notes are the Markdown files in this folder. Link them with [[name]], tag them with #word.
      </p>
      <button type="button" class="button primary" onClick={() => askForNewNote()}>
        Write a note
      </button>
    </div>
  );
}

/** The notes that have a tag, or else the ones that changed last. */
export function NoteList({ tag }: { tag?: string }) {
  const { reply: notes, error } = useCall("notes/list", { tag: tag ?? null });
  const title = tag ? `#${tag}` : "Recently changed";
  const draw = (_key: string, place: number) => {
    const note = notes?.[place];
    return (
      note && (
        <button type="button" class="note-summary" onClick={() => showNote(note.path)}>
          <strong class="clipped">{note.title}</strong>
          <span class="count clipped" title={note.path}>
            {folderOf(note.path).replace(/^_(reverie|dream_context)\//, "")}
          </span>
          <span class="muted clipped">{note.about}</span>
        </button>
      )
    );
  };
  return (
    <div class="notes-middle">
      <Bar place={tag && notes ? plural(notes.length, "note") : ""}>
        {!tag && !!notes?.length && (
          <button type="button" class="button small" onClick={() => askForNewNote()}>
            Write a note
          </button>
        )}
      </Bar>
      {error && <p class="notice danger">{error}</p>}
      {notes?.length === 0 ? (
        <NoNotes tag={tag} />
      ) : (
        <div class="note-scroller">
          <section class="note-sheet">
            <h2 class="note-title">{title}</h2>
            <VirtualList
              keys={notes?.map(({ path }) => path) ?? []}
              estimate={ROW_HEIGHT}
              label={title}
              row={draw}
            />
          </section>
        </div>
      )}
    </div>
  );
}
