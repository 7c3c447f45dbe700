import { useSignal } from "@preact/signals";
import { fileUrl } from "../api/client";
import type { ShownNote } from "../api/types";
import { Markdown } from "../ui/Markdown";
import { attempt } from "../ui/toasts";
import { createNote, openIn } from "./actions";
import { isNote } from "./paths";

const NAMES: Partial<Record<ShownNote["kind"], string>> = {
  canvas: "an Obsidian canvas",
  base: "an Obsidian base",
  drawing: "an Excalidraw drawing",
  pdf: "a PDF",
};

function Missing({ path, title }: ShownNote) {
  return (
    <div class="empty">
      <h2>“{title}” does not exist</h2>
      <p>There is no file at {path}.</p>
      {isNote(path) && (
        <button
          type="button"
          class="button primary"
          onClick={() => attempt(() => createNote(path))}
        >
          Create this note
        </button>
      )}
    </div>
  );
}

/** Whatever is not a note to read: a picture, a sound, a kind that is not drawn, or nothing. */
export function OtherFile({ note }: { note: ShownNote }) {
  const { path, kind, title } = note;
  const hasFailed = useSignal(false);
  if (kind === "missing") return <Missing {...note} />;
  if (kind === "sql") {
    return (
      <article class="note-sheet" aria-label={title}>
        <h2 class="note-title">{title}</h2>
        <Markdown html={note.html} path={path} />
      </article>
    );
  }
  if (kind === "image") return <img class="note-media" src={fileUrl(path)} alt={title} />;
  const isPlayed = kind === "audio" || kind === "video";
  if (isPlayed && !hasFailed.value) {
    const Player = kind;
    const fail = () => {
      hasFailed.value = true;
    };
    return <Player class="note-media" src={fileUrl(path)} controls onError={fail} />;
  }
  const button = (label: string, program: Parameters<typeof openIn>[1]) => (
    <button type="button" class="button" onClick={() => openIn(path, program)}>
      {label}
    </button>
  );
  return (
    <div class="empty">
      <h2>{title}</h2>
      {isPlayed ? (
        <p>This is in a format that Reverie cannot play.</p>
      ) : (
        <p>This is {NAMES[kind] ?? "a kind of file"} that Reverie does not draw.</p>
      )}
      <div class="row">
        {isPlayed && button("Open in player", "viewer")}
        {kind === "pdf" && button("Open in PDF viewer", "viewer")}
        {kind !== "other" && button("Open in Obsidian", "obsidian")}
        {button("Show in file manager", "file-manager")}
      </div>
    </div>
  );
}
