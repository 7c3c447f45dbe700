import { effect, useSignal } from "@preact/signals";
import { Check, Pencil } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Markdown } from "../ui/Markdown";
import type { BodyDraft } from "./bodyDraft";

function Editor({ draft }: { draft: BodyDraft }) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let stop = () => {};
    import("./editor").then(({ createEditor }) => {
      if (!ref.current) return;
      const editor = createEditor(ref.current, draft.text.peek(), (text) => draft.type(text));
      const unfollow = effect(() => editor.show(draft.text.value));
      stop = () => {
        unfollow();
        editor.destroy();
        draft.save();
      };
    });
    return () => stop();
  }, [draft]);
  return <div ref={ref} class="editor" />;
}

function Trouble({ draft }: { draft: BodyDraft }) {
  const [theirs, error] = [draft.conflict.value, draft.error.value];
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="button small" onClick={onClick}>
      {label}
    </button>
  );
  if (!theirs && !error) return null;
  return (
    <div class="body-trouble" role="alert">
      <p>
        {theirs
          ? "The file changed on the lines that you are editing. Yours is not saved yet. The file now says:"
          : error}
      </p>
      {theirs && <pre>{theirs.text.trim()}</pre>}
      <div class="row">
        {theirs && button("Keep mine", () => draft.resolve("mine"))}
        {theirs && button("Use the file’s", () => draft.resolve("theirs"))}
        {!theirs && draft.isUnsaved && button("Try again", () => draft.save())}
      </div>
    </div>
  );
}

export function BodySection({ draft, path }: { draft: BodyDraft; path: string }) {
  const wantsEditor = useSignal(draft.isUnsaved);
  const html = draft.rendered.value?.html;
  const isStuck = draft.isUnsaved && !!(draft.conflict.value || draft.error.value);
  if (isStuck) wantsEditor.value = true;
  const isEditing = wantsEditor.value;
  const toggle = () => {
    wantsEditor.value = !isEditing;
  };
  return (
    <section class="panel-section" aria-label="Details">
      <header class="row">
        <h3 class="spacer">Details</h3>
        {isEditing && (
          <span class="count">{isStuck ? "Not saved" : draft.isUnsaved ? "Saving…" : "Saved"}</span>
        )}
        <button
          type="button"
          class="button quiet small"
          disabled={html === undefined || isStuck}
          onClick={toggle}
        >
          {isEditing ? <Check /> : <Pencil />}
          {isEditing ? "Done" : "Edit"}
        </button>
      </header>
      <Trouble draft={draft} />
      {isEditing ? (
        <Editor draft={draft} />
      ) : html?.trim() === "" ? (
        <p class="muted">Nothing yet. Choose Edit to write in Markdown.</p>
      ) : (
        <Markdown
          html={html ?? ""}
          path={path}
          onTick={(line, checked) => draft.tick(line, checked)}
        />
      )}
    </section>
  );
}
