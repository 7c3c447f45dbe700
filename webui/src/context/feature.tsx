import { Layers, Plug } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    {
      name: "context",
      label: "Context",
      icon: <Layers />,
      order: 60,
      load: () => import("./ContextPage"),
    },
  ],
  settings: [{ title: "Agent context", order: 60, load: () => import("./Settings") }],
  commands: () => [
    {
      label: "Set up Claude Code for this project",
      icon: <Plug />,
      run: async () => (await import("./SetupDialog")).showSetup("setup"),
    },
  ],
} satisfies Feature;
