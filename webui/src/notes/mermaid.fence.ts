// A diagram is laid out in a worker, so a huge one cannot freeze the page. It is shown as an
// image, in which no script runs and nothing that a label or style names can load.
import type { DrawFence } from "../ui/Markdown";
import type { Drawing } from "./mermaidWorker";

const MOST_REMEMBERED = 50;

const worker = new Worker(new URL("./mermaidWorker.ts", import.meta.url), { type: "module" });
const drawings = new Map<string, Promise<Drawing>>();

function layOut(code: string): Promise<Drawing> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(code, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

const draw: DrawFence = async (block, code) => {
  if (drawings.size > MOST_REMEMBERED) drawings.clear();
  const pending = drawings.get(code) ?? layOut(code);
  drawings.set(code, pending);
  const drawing = await pending;
  if ("cause" in drawing) {
    const textContent = `This diagram cannot be drawn. ${drawing.cause}`;
    block.before(
      Object.assign(document.createElement("p"), { className: "embed-card", textContent }),
    );
    return;
  }
  const figure = Object.assign(document.createElement("figure"), { className: "diagram" });
  if (block.dataset.line) figure.dataset.line = block.dataset.line;
  figure.append(
    Object.assign(new Image(drawing.width), {
      src: `data:image/svg+xml,${encodeURIComponent(drawing.svg)}`,
      alt: `Diagram: ${code}`,
      onclick: () => figure.classList.toggle("full-size"),
    }),
  );
  block.replaceWith(figure);
};

export default draw;
