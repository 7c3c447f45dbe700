import { useSignal } from "@preact/signals";
import {
  ExternalLink,
  FilePlus,
  FolderOpen,
  Pin,
  PinOff,
  TextCursorInput,
  Trash2,
} from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { call } from "../api/client";
import type { Calls } from "../api/types";
import type { Command } from "../app/feature";
import { perform } from "../app/history";
import { go, route, showNote } from "../app/route";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Menu } from "../ui/Menu";
import { attempt, toast } from "../ui/toasts";
import { saveDrafts, settleDrafts } from "./draft";
import { afterMove, folderOf, isNote, nameOf, within, withoutMd } from "./paths";
import { fresh, openFolders, otherNames } from "./state";

const titleOf = (path: string) => `“${withoutMd(nameOf(path))}”`;

export async function createNote(typed: string): Promise<void> {
  const path = await perform(`Created ${titleOf(typed)}`, () =>
    call("notes/create", { path: typed }),
  );
  fresh.value = path;
  showNote(path);
}

function FolderField({ initial }: { initial?: string }) {
  const help = "Empty is the top of the vault. A new name creates a folder.";
  return <Field label="Folder" name="folder" initial={initial} help={help} />;
}

/** It takes the name at once, while the usual folder is still being asked for. */
function NewNote({ usual }: { usual: Promise<string> }) {
  const folder = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => {
    attempt(async () => {
      folder.value = await usual;
    });
  }, []);
  const create = async (value: (name: string) => string) => {
    const chosen = folder.peek() === undefined ? value("folder") || (await usual) : value("folder");
    await createNote(within(chosen, value("name")));
  };
  return (
    <FormDialog title="New note" submit="Create" onSubmit={create}>
      <Field label="Name" name="name" first required />
      <FolderField initial={folder.value} />
    </FormDialog>
  );
}

export function askForNewNote(chosenFolder?: string): void {
  const beside = route.value.params.path ?? "";
  const usual = Promise.resolve(chosenFolder ?? call("notes/new-folder", { beside }));
  openDialog(() => <NewNote usual={usual} />);
  import("./editor"); // So that it is there for the first keys.
}

export async function move(path: string, to: string): Promise<void> {
  await settleDrafts(path);
  const verb = folderOf(path) === folderOf(to) ? "Renamed" : "Moved";
  const moved = await perform(`${verb} ${titleOf(path)}`, () => call("notes/move", { path, to }), {
    announce: true,
    remark: ({ updated }) => (updated ? ` and updated ${plural(updated, "other file")}` : ""),
  });
  otherNames.push([path, moved.path], [moved.path, path]);
  const follow = (it: string) => afterMove(it, path, moved.path);
  openFolders.value = new Set([...openFolders.value].flatMap((it) => [it, follow(it)]));
  const shown = route.value.params.path;
  if (shown && follow(shown) !== shown) go("notes", { path: follow(shown) }, { replace: true });
  if (moved.unchecked.length) {
    const names = moved.unchecked.slice(0, 5).join(", ");
    toast(`The old name may remain in what cannot be read: ${names}.`, { failed: true });
  }
}

function askForNewPlace(path: string, isFolder = false): void {
  const ending = isFolder ? "" : (/\.[^./]+$/.exec(path)?.[0] ?? "");
  openDialog(() => (
    <FormDialog
      title="Rename or move"
      submit="Save"
      onSubmit={(value) => move(path, within(value("folder"), value("name")))}
    >
      <Field
        label="Name"
        name="name"
        initial={nameOf(path.slice(0, path.length - ending.length))}
        help={`Every link to ${isFolder ? "what it holds" : "it"} is updated.`}
        first
        required
      />
      <FolderField initial={folderOf(path)} />
    </FormDialog>
  ));
}

async function pinNote(path: string, pinned: boolean): Promise<void> {
  await saveDrafts();
  const label = `${pinned ? "Pinned" : "Unpinned"} ${titleOf(path)}`;
  await perform(label, () => call("notes/pin", { path, pinned }));
}

export async function deleteNote(path: string): Promise<void> {
  await settleDrafts(path);
  await perform(`Moved ${titleOf(path)} to the trash`, () => call("notes/delete", { path }), {
    announce: true,
  });
  if (route.value.params.path === path) go("notes", {});
}

export function openIn(path: string, program: Calls["notes/open-in"]["request"]["program"]): void {
  attempt(() => call("notes/open-in", { path, program }));
}

function renaming(what: "note" | "file" | "folder", path: string): Command {
  return {
    label: `Rename or move ${what}…`,
    icon: <TextCursorInput />,
    keys: "F2",
    run: () => askForNewPlace(path, what === "folder"),
  };
}

export function folderCommands(path: string): Command[] {
  return [
    { label: "New note here…", icon: <FilePlus />, keys: "N", run: () => askForNewNote(path) },
    renaming("folder", path),
  ];
}

export function fileCommands(path: string, isPinned: boolean): Command[] {
  const elsewhere = [
    { label: "Open in Obsidian", icon: <ExternalLink />, run: () => openIn(path, "obsidian") },
    {
      label: "Show in file manager",
      icon: <FolderOpen />,
      run: () => openIn(path, "file-manager"),
    },
  ];
  if (!isNote(path)) return [renaming("file", path), ...elsewhere];
  return [
    {
      label: isPinned ? "Unpin note" : "Pin note",
      icon: isPinned ? <PinOff /> : <Pin />,
      keys: "P",
      run: () => attempt(() => pinNote(path, !isPinned)),
    },
    renaming("note", path),
    ...elsewhere,
    { label: "Move note to trash", icon: <Trash2 />, run: () => attempt(() => deleteNote(path)) },
  ];
}

export function FileMenu({ path, commands }: { path: string; commands: Command[] }) {
  const items = commands.map((it) => ({ ...it, hint: it.keys }));
  return <Menu label={nameOf(path)} items={items} />;
}
