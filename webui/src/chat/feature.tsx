import { MessageCircle } from "lucide-preact";
import type { Feature } from "../app/feature";
import { togglePanel } from "../app/Rail";

export default {
  panels: [
    {
      name: "chat",
      label: "Chat",
      icon: <MessageCircle />,
      order: 110,
      load: () => import("./ChatPanel"),
    },
  ],
  onKey: (event) =>
    (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "j"
      ? () => togglePanel("chat")
      : undefined,
  keys: {
    Chat: [
      ["Ctrl J", "Open or close"],
      ["Enter", "Send"],
      ["Shift Enter", "New line"],
    ],
  },
} satisfies Feature;
