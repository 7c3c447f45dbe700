import { render } from "preact";
import { call } from "../api/client";
import type { DrawFence } from "../ui/Markdown";
import { refusal } from "../ui/toasts";
import { Diagram } from "./Diagram";

const CREATES_TABLE = /\bcreate(\s+\w+){0,3}?\s+table\b/i;

/** All the SQL of a note makes one diagram, which stands above the first table. */
const draw: DrawFence = async (block) => {
  const blocks = [...(block.closest(".markdown")?.querySelectorAll("[data-language=sql]") ?? [])];
  if (blocks.find((it) => CREATES_TABLE.test(it.textContent)) !== block) return;
  const sql = blocks.map((it) => it.textContent).join("\n;\n");
  const figure = Object.assign(document.createElement("figure"), { className: "schema" });
  render(
    await call("schema", { sql }).then(
      (schema) => <Diagram schema={schema} />,
      (cause) => <p class="embed-card">{refusal(cause)}</p>,
    ),
    figure,
  );
  block.before(figure);
};

export default draw;
