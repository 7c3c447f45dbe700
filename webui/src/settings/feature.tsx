import { Settings } from "lucide-preact";
import type { Feature } from "../app/feature";

export default {
  pages: [
    {
      name: "settings",
      label: "Settings",
      icon: <Settings />,
      order: 190,
      load: () => import("./SettingsPage"),
    },
  ],
  settings: [{ title: "General", order: 0, load: () => import("./General") }],
} satisfies Feature;
