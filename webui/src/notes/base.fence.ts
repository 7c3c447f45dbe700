import type { DrawFence } from "../ui/Markdown";

const draw: DrawFence = (block) => {
  const remark = Object.assign(document.createElement("p"), {
    className: "embed-card",
    textContent:
      "This is a base, which Reverie does not draw. Open the note in Obsidian to see it.",
  });
  block.before(remark);
};

export default draw;
