import { BellPlus, BookmarkPlus, Moon } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    { name: "sleep", label: "Sleep", icon: <Moon />, order: 70, load: () => import("./SleepPage") },
  ],
  settings: [{ title: "Sleep", order: 70, load: () => import("./Settings") }],
  commands: () => [
    {
      label: "New bookmark for the next sleep",
      icon: <BookmarkPlus />,
      run: async () => (await import("./dialogs")).newBookmark(),
    },
    {
      label: "New trigger",
      icon: <BellPlus />,
      run: async () => (await import("./dialogs")).newTrigger(),
    },
  ],
} satisfies Feature;
