// While it measures a diagram, Mermaid loads whatever image a label or style names. So it runs in
// a frame that may load none, and its result is shown as an image, in which nothing runs or loads.
import type { DrawFence } from "../ui/Markdown";
import type { DrawDiagram } from "./mermaidFrame";
import frameScript from "./mermaidFrame?worker&url";

const MOST_REMEMBERED = 50;

const engine = new Promise<DrawDiagram>((resolve, reject) => {
  const frame = Object.assign(document.createElement("iframe"), { className: "diagram-frame" });
  frame.ariaHidden = "true";
  document.body.append(frame);
  const inside = frame.contentWindow as Window & { drawDiagram: DrawDiagram };
  inside.document.head.append(
    Object.assign(document.createElement("meta"), {
      httpEquiv: "Content-Security-Policy",
      content: "img-src data:; media-src 'none'",
    }),
    Object.assign(document.createElement("script"), {
      type: "module",
      src: new URL(frameScript, location.href).href,
      onload: () => resolve(inside.drawDiagram),
      onerror: () => reject(new Error("Reverie is not answering")),
    }),
  );
});

const drawings = new Map<string, ReturnType<DrawDiagram>>();

const draw: DrawFence = async (block, code) => {
  if (drawings.size > MOST_REMEMBERED) drawings.clear();
  const drawing = drawings.get(code) ?? engine.then((drawDiagram) => drawDiagram(code));
  drawings.set(code, drawing);
  try {
    const { svg, width } = await drawing;
    const figure = Object.assign(document.createElement("figure"), { className: "diagram" });
    if (block.dataset.line) figure.dataset.line = block.dataset.line;
    const image = Object.assign(new Image(), {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: `Diagram: ${code}`,
      onclick: () => figure.classList.toggle("full-size"),
    });
    if (width) image.width = width;
    figure.append(image);
    block.replaceWith(figure);
  } catch (error) {
    // Mermaid has no class for its errors, and these come from another frame.
    const cause = String((error as Error).message).split("\n")[0];
    const textContent = `This diagram cannot be drawn. ${cause}`;
    block.before(Object.assign(document.createElement("p"), { className: "embed-card", textContent }));
  }
};

export default draw;
