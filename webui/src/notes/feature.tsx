import { FilePlus, FileText } from "lucide-preact";
import type { Feature } from "../app/feature";
import { route } from "../app/route";
import { isTyping } from "../ui/keys";
import { noteCommands } from "./state";

const newNote = async () => (await import("./actions")).askForNewNote();

function onKey(event: KeyboardEvent): (() => void) | undefined {
  if (route.value.page !== "notes" || event.altKey) return;
  const hasControl = event.ctrlKey || event.metaKey;
  // Letters meant for an editor that is still loading are no commands.
  const isText = isTyping(event) || document.querySelector(".note-editor:empty");
  if (isText && !hasControl && event.key !== "F2") return;
  const keys = `${hasControl ? "Ctrl " : ""}${event.key.toUpperCase()}`;
  if (keys === "N") return newNote;
  if (keys === "/") return () => document.querySelector<HTMLElement>(".notes-filter")?.focus();
  return noteCommands.current.find((command) => command.keys === keys)?.run;
}

export default {
  pages: [
    {
      name: "notes",
      label: "Notes",
      icon: <FileText />,
      order: 20,
      opensEarly: true,
      load: () => import("./NotesPage"),
    },
  ],
  commands: () => [
    { label: "New note", icon: <FilePlus />, run: newNote },
    ...noteCommands.current,
  ],
  onKey,
  keys: {
    Notes: [
      ["N", "New note"],
      ["/", "Filter files or tags"],
      ["Ctrl E", "Edit, or read"],
      ["F2", "Rename or move"],
      ["P", "Pin, or unpin"],
      ["Ctrl F", "Find and replace, while editing"],
    ],
  },
} satisfies Feature;
