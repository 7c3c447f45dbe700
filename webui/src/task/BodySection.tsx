import { EditButton, Editor, Trouble, useEditing } from "../notes/Editing";
import { Markdown } from "../ui/Markdown";
import type { BodyDraft } from "./bodyDraft";

export function BodySection({ draft, path }: { draft: BodyDraft; path: string }) {
  const editing = useEditing(draft);
  const html = draft.rendered.value?.html;
  return (
    <section class="panel-section" aria-label="Details">
      <header class="row">
        <h3 class="spacer">Details</h3>
        <EditButton draft={draft} editing={editing} />
      </header>
      <Trouble draft={draft} />
      {editing.value ? (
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
