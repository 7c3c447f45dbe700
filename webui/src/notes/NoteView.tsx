import type { ComponentChildren } from "preact";
import { sentence } from "../ui/format";
import { EditButton, Editor, Trouble, useEditing } from "./Editing";
import { Properties, Reading } from "./Reading";
import { useNote } from "./useNote";

interface Props {
  path: string;
  /** Stands to the left of the Edit button. */
  heading?: ComponentChildren;
  showsProperties?: boolean;
  /** Shown while the note has only headings. */
  ifUnwritten?: string;
}

const SCAFFOLD = /^\ufeff?---\n[\s\S]*?\n---$|<!--[\s\S]*?-->|^#+ .*/gm;
const LONGEST_SCAFFOLD = 4000;
const isUnwritten = (text: string) =>
  text.length < LONGEST_SCAFFOLD && !text.replace(SCAFFOLD, "").trim();

/** One note to read and edit, for use inside another page. */
export function NoteView({ path, heading, showsProperties, ifUnwritten }: Props) {
  const draft = useNote(path);
  const editing = useEditing(draft);
  const note = draft.rendered.value;
  return (
    <div class="note-view">
      <header class="row">
        {heading}
        <span class="spacer" />
        {(note?.kind === "note" || editing.value) && <EditButton draft={draft} editing={editing} />}
      </header>
      <Trouble draft={draft} />
      {note?.problem && <p class="edit-trouble">{sentence(note.problem)}</p>}
      {editing.value ? (
        <Editor draft={draft} />
      ) : note?.kind === "missing" ? (
        <p class="muted">There is no file at {note.path}.</p>
      ) : (
        <>
          {showsProperties && <Properties properties={note?.properties ?? []} />}
          <Reading key={note?.path} draft={draft} />
          {ifUnwritten && note?.kind === "note" && isUnwritten(draft.text.value) && (
            <p class="muted unwritten">{ifUnwritten}</p>
          )}
        </>
      )}
    </div>
  );
}
