import { useSignal } from "@preact/signals";
import { ChevronRight, Hash, Pin } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { route, showNote } from "../app/route";
import { openPopover } from "../ui/Popover";
import { attempt } from "../ui/toasts";
import { VirtualList } from "../ui/VirtualList";
import { deleteNote, FileMenu, fileCommands, folderCommands, move } from "./actions";
import { showTag } from "./links";
import { folderOf, isNote, nameOf, within } from "./paths";
import type { Row } from "./rows";
import { openFolders } from "./state";

const ROW_HEIGHT = 26;
const DRAGGED_PATH = "application/x-reverie-path";

export function activate({ kind, value }: Row): void {
  if (kind === "tag") showTag(value);
  else if (kind !== "folder") showNote(value);
  else {
    const open = new Set(openFolders.value);
    if (!open.delete(value)) open.add(value);
    openFolders.value = open;
  }
}

function isShown({ kind, value }: Row): boolean {
  const { path, tag } = route.value.params;
  return kind === "tag" ? value.toLowerCase() === tag?.toLowerCase() : value === path;
}

interface Props {
  label: string;
  rows: Row[];
  pinned: string[];
}

/** The rows of the sidebar. They are one stop for Tab, and the arrow keys move among them. */
export function RowList({ label, rows, pinned }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const chosen = useSignal<string | null>(null);
  const dropFolder = useSignal<string | null>(null);
  const wantsFocus = useRef(false);
  const shown = rows.findLast(isShown);
  const cursor = rows.find((row) => row.key === chosen.value) ?? shown ?? rows[0];
  const cursorButton = () => ref.current?.querySelector<HTMLElement>("[tabindex='0']");

  useLayoutEffect(() => {
    if (!ref.current?.contains(document.activeElement)) chosen.value = null;
  }, [shown?.key]);
  useLayoutEffect(() => {
    if (wantsFocus.current) cursorButton()?.focus();
    else cursorButton()?.scrollIntoView({ block: "nearest" });
    wantsFocus.current = false;
  }, [cursor?.key]);

  const commandsFor = ({ kind, value }: Row) => {
    if (kind === "tag") return [];
    return kind === "folder" ? folderCommands(value) : fileCommands(value, pinned.includes(value));
  };
  const onKeyDown = (event: KeyboardEvent, row: Row, place: number) => {
    const moveTo = (next?: Row) => {
      if (!next || next === row) return;
      wantsFocus.current = true;
      chosen.value = next.key;
    };
    const isFolder = row.kind === "folder";
    const isOpen = isFolder && openFolders.value.has(row.value);
    const parent = () => rows.slice(0, place).findLast((it) => it.depth < row.depth);
    const isOwn = !isFolder && row.kind !== "tag" && isNote(row.value);
    const action =
      {
        ArrowDown: () => moveTo(rows[place + 1]),
        ArrowUp: () => moveTo(rows[place - 1]),
        Home: () => moveTo(rows[0]),
        End: () => moveTo(rows.at(-1)),
        ArrowRight: () => (isOpen ? moveTo(rows[place + 1]) : isFolder && activate(row)),
        ArrowLeft: () => (isOpen ? activate(row) : moveTo(parent())),
        Delete: async () => {
          if (!isOwn || !(await attempt(() => deleteNote(row.value)))) return;
          moveTo(rows[place + 1] ?? rows[place - 1]);
        },
      }[event.key] ?? commandsFor(row).find(({ keys }) => keys === event.key.toUpperCase())?.run;
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  const showMenu = (event: MouseEvent, row: Row) => {
    if (row.kind === "tag") return;
    event.preventDefault();
    const menu = () => <FileMenu path={row.value} commands={commandsFor(row)} />;
    openPopover(event.currentTarget as HTMLElement, menu, event);
  };
  const dropsInto = (folder: string) => ({
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes(DRAGGED_PATH)) return;
      event.preventDefault();
      event.stopPropagation();
      dropFolder.value = folder;
    },
    onDrop(event: DragEvent) {
      event.stopPropagation();
      dropFolder.value = null;
      const path = event.dataTransfer?.getData(DRAGGED_PATH);
      if (path && path !== folder) attempt(() => move(path, within(folder, nameOf(path))));
    },
  });

  const draw = (_key: string, place: number) => {
    const row = rows[place];
    if (!row) return null;
    const { kind, value } = row;
    return (
      <button
        type="button"
        class={`notes-row is-${kind} ${dropFolder.value === value ? "takes-drop" : ""}`}
        style={{ "--depth": row.depth }}
        title={value}
        tabIndex={row === cursor ? 0 : -1}
        aria-current={isShown(row) && "page"}
        aria-expanded={kind === "folder" ? openFolders.value.has(value) : undefined}
        draggable={kind === "file" || kind === "folder"}
        onDragStart={(event) => event.dataTransfer?.setData(DRAGGED_PATH, value)}
        onDragEnd={() => {
          dropFolder.value = null;
        }}
        {...dropsInto(kind === "folder" ? value : folderOf(value))}
        onClick={() => {
          chosen.value = row.key;
          activate(row);
        }}
        onKeyDown={(event) => onKeyDown(event, row, place)}
        onContextMenu={(event) => showMenu(event, row)}
      >
        {{ folder: <ChevronRight />, pinned: <Pin />, tag: <Hash />, file: null }[kind]}
        <span class="clipped">{row.label}</span>
        {row.hint && <span class="count clipped">{row.hint}</span>}
      </button>
    );
  };
  return (
    <div ref={ref} class="notes-rows" {...dropsInto("")}>
      <VirtualList
        keys={rows.map((row) => row.key)}
        estimate={ROW_HEIGHT}
        pinned={cursor?.key}
        label={label}
        row={draw}
      />
    </div>
  );
}
