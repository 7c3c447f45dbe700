import "./notes.css";
import { useLayoutEffect } from "preact/hooks";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { go } from "../app/route";
import { NoteList } from "./NoteList";
import { OpenNote } from "./OpenNote";
import { afterMove } from "./paths";
import { Sidebar } from "./Sidebar";
import { otherNames, showsSidebar } from "./state";
import { useNote } from "./useNote";

function Note({ path, params }: { path: string; params: Params }) {
  const draft = useNote(path);
  const shown = draft.source.path;
  return <OpenNote key={shown} draft={draft} params={shown === path ? params : undefined} />;
}

export default function NotesPage({ params }: { params: Params }) {
  const { path, tag } = params;
  const files = useCall("notes/files", {}).reply;
  useLayoutEffect(() => {
    if (!path || !files || files.paths.includes(path)) return;
    const others = otherNames.map(([old, now]) => afterMove(path, old, now));
    const other = others.findLast((it) => files.paths.includes(it));
    if (other) go("notes", { ...params, path: other }, { replace: true });
  }, [files]);
  return (
    <main class="notes-page">
      {showsSidebar.value && <Sidebar files={files} path={path} />}
      {path ? <Note path={path} params={params} /> : <NoteList key={tag} tag={tag} />}
    </main>
  );
}
