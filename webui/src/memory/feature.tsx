import { Brain, Plus } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    {
      name: "memory",
      label: "Memory",
      icon: <Brain />,
      order: 40,
      load: () => import("./MemoryPage"),
    },
  ],
  settings: [{ title: "Team", order: 20, load: () => import("./TeamSettings") }],
  commands: () => [
    {
      label: "New feature",
      icon: <Plus />,
      run: async () => (await import("./Features")).startFeature(),
    },
  ],
} satisfies Feature;
