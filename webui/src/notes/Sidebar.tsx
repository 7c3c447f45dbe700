import { useSignal } from "@preact/signals";
import { FilePlus } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { NoteFiles } from "../api/types";
import { useCall } from "../api/useCall";
import { fold } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Segments } from "../ui/Segments";
import { askForNewNote } from "./actions";
import { foldersAbove } from "./paths";
import { RowList } from "./RowList";
import { fileRow, matchingRows, type Row, treeOf, visibleRows } from "./rows";
import { openFolders, sidebarTab } from "./state";

function Files({ files, typed }: { files: NoteFiles; typed: string }) {
  const tree = useMemo(() => treeOf(files.paths), [files.paths.join("\n")]);
  // A tree that is one closed folder would show nothing.
  const [top, another] = tree.get("") ?? [];
  const onlyFolder = top?.kind === "folder" && !another && top.value;
  useLayoutEffect(() => {
    if (onlyFolder) openFolders.value = new Set([...openFolders.value, onlyFolder]);
  }, [onlyFolder]);
  const open = openFolders.value;
  const rows = useMemo(
    () => (typed ? matchingRows(files.paths, typed) : visibleRows(tree, open)),
    [tree, typed, open],
  );
  const pinned = typed ? [] : files.pinned.map((path) => fileRow(path, "pinned"));
  if (!rows.length)
    return <p class="notes-none">{typed ? "No file has that name." : "No files."}</p>;
  return <RowList label="Files" rows={[...pinned, ...rows]} pinned={files.pinned} />;
}

function Tags({ typed }: { typed: string }) {
  const tags = useCall("notes/tags", {}).reply;
  if (!tags) return null;
  const rows = tags
    .filter(({ tag }) => fold(tag).includes(fold(typed.replace("#", ""))))
    .map(({ tag, count }): Row => {
      const parts = typed ? [tag] : tag.split("/");
      const [label, depth] = [parts.at(-1) ?? tag, parts.length - 1];
      return { key: tag, kind: "tag", value: tag, label, depth, hint: count.toLocaleString() };
    });
  if (rows.length) return <RowList label="Tags" rows={rows} pinned={[]} />;
  return <p class="notes-none">{typed ? "No such tag." : "Write #word in a note to tag it."}</p>;
}

export function Sidebar({ files, path }: { files?: NoteFiles; path?: string }) {
  const filter = useSignal("");
  const typed = filter.value.trim();
  useLayoutEffect(() => {
    if (path) openFolders.value = new Set([...openFolders.value, ...foldersAbove(path)]);
  }, [path]);
  const onKeyDown = (event: KeyboardEvent) => {
    const row = (selector: string) => document.querySelector<HTMLElement>(`.notes-row${selector}`);
    if (event.key === "Escape") filter.value = "";
    else if (event.key === "Enter" && typed && !event.isComposing) row("")?.click();
    else if (event.key === "ArrowDown") row("[tabindex='0']")?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <nav class="notes-sidebar" aria-label="Notes">
      <div class="row">
        <input
          class="input notes-filter"
          placeholder={`Filter ${sidebarTab.value}`}
          aria-label={`Filter ${sidebarTab.value}`}
          value={filter.value}
          onInput={(event) => {
            filter.value = event.currentTarget.value;
          }}
          onKeyDown={onKeyDown}
        />
        <IconButton label="New note" icon={<FilePlus />} onClick={() => askForNewNote()} />
      </div>
      <Segments
        label="Show"
        value={sidebarTab.value}
        choices={{ files: "Files", tags: "Tags" }}
        onChange={(tab) => {
          sidebarTab.value = tab;
        }}
      />
      {sidebarTab.value === "tags" ? (
        <Tags typed={typed} />
      ) : (
        files && <Files files={files} typed={typed} />
      )}
    </nav>
  );
}
