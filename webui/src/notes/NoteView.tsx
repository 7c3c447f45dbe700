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
}

/** One note to read and edit, for use inside another page. */
export function NoteView({ path, heading, showsProperties }: Props) {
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
        </>
      )}
    </div>
  );
}
