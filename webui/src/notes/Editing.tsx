import "./editing.css";
import { effect, type Signal, signal } from "@preact/signals";
import { Check, Pencil } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Draft, watch } from "./draft";
import type { Place } from "./Reading";

const MOST_LINES_QUOTED = 60;

/** Whether the editor shows in place of the rendered text. It must while a save is stuck. */
export function useEditing(draft: Draft): Signal<boolean> {
  const editing = useMemo(() => signal(draft.isUnsaved), [draft]);
  useLayoutEffect(() => watch(draft), [draft]);
  if (draft.isStuck) editing.value = true;
  return editing;
}

interface ButtonProps {
  draft: Draft;
  editing: Signal<boolean>;
  onToggle?: () => void;
}

export function EditButton({ draft, editing, onToggle }: ButtonProps) {
  return (
    <>
      {editing.value && (
        <span class="count">
          {draft.isStuck ? "Not saved" : draft.isUnsaved ? "Saving…" : "Saved"}
        </span>
      )}
      <button
        type="button"
        class="button quiet small"
        disabled={!draft.rendered.value || draft.isStuck}
        onClick={() => {
          if (onToggle) onToggle();
          else editing.value = !editing.value;
        }}
      >
        {editing.value ? <Check /> : <Pencil />}
        {editing.value ? "Done" : "Edit"}
      </button>
    </>
  );
}

/** `place` puts the cursor on a line, each time that it is a new object. */
export function Editor({ draft, place }: { draft: Draft; place?: Place }) {
  const ref = useRef<HTMLDivElement>(null);
  const wanted = useMemo(() => signal(place), []);
  wanted.value = place;
  useEffect(() => {
    let stop = () => {};
    let isWanted = true;
    import("./editor").then(({ createEditor }) => {
      if (!ref.current || !isWanted) return;
      const editor = createEditor(ref.current, draft);
      const unfollow = effect(() => editor.show(draft.text.value));
      const unplace = effect(() => wanted.value && editor.goTo(wanted.value));
      stop = () => {
        unfollow();
        unplace();
        editor.destroy();
        draft.save();
      };
    });
    return () => {
      isWanted = false;
      stop();
    };
  }, [draft]);
  return <div ref={ref} class="note-editor" />;
}

/** The stretch of `theirs` from where it first differs from `mine` to where it last does. */
function differingLines(theirs: string, mine: string): string {
  const [their, my] = [theirs.split("\n"), mine.split("\n")];
  const first = their.findIndex((line, n) => line !== my[n]);
  const last = their.findLastIndex((line, n) => line !== my[n - their.length + my.length]);
  const lines = their.slice(Math.max(first, 0), Math.min(last + 1, first + MOST_LINES_QUOTED));
  return lines.join("\n").trim() || "(nothing: those lines were deleted)";
}

export function Trouble({ draft }: { draft: Draft }) {
  const [theirs, error] = [draft.conflict.value, draft.error.value];
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="button small" onClick={onClick}>
      {label}
    </button>
  );
  if (theirs) {
    return (
      <div class="edit-trouble" role="alert">
        <p>
          The file changed on the lines that you are editing. Yours is not saved yet. The file now
          says:
        </p>
        <pre>{differingLines(theirs.text, draft.text.value)}</pre>
        <div class="row">
          {button("Keep both", () => draft.resolve("both"))}
          {button("Keep mine", () => draft.resolve("mine"))}
          {button("Use the file’s", () => draft.resolve("theirs"))}
        </div>
      </div>
    );
  }
  if (!error) return null;
  return (
    <div class="edit-trouble" role="alert">
      <p>{error}</p>
      {draft.isUnsaved && (
        <div class="row">
          {button("Try again", () => draft.save())}
          {button("Save as a new note", () => draft.saveAsCopy())}
        </div>
      )}
    </div>
  );
}
