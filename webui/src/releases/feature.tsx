import { History, Plus, Rocket } from "lucide-preact";
import type { Feature } from "../app/feature";
import { go } from "../app/route";

export default {
  pages: [
    {
      name: "releases",
      label: "Releases",
      icon: <Rocket />,
      order: 50,
      load: () => import("./ReleasesPage"),
    },
  ],
  commands: () => [
    {
      label: "Plan a version",
      icon: <Plus />,
      run: async () => (await import("./versionDialogs")).startVersion(),
    },
    {
      label: "Add a changelog entry",
      icon: <Plus />,
      run: async () => (await import("./EntryDialog")).editEntry(),
    },
    {
      label: "Show the changelog",
      icon: <History />,
      run: () => go("releases", { view: "changelog" }),
    },
  ],
} satisfies Feature;
