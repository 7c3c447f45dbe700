// Runs in a frame of its own: see mermaid.fence.ts.
import mermaid from "mermaid";

mermaid.initialize({
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  htmlLabels: false,
  fontFamily: "system-ui, sans-serif",
});

let drawn = 0;

async function drawDiagram(code: string) {
  const { svg } = await mermaid.render(`diagram${drawn++}`, code);
  // Mermaid writes HTML, and an image must be XML.
  const root = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!root) throw new Error("it came out empty");
  return { svg: new XMLSerializer().serializeToString(root), width: root.viewBox.baseVal.width };
}

export type DrawDiagram = typeof drawDiagram;
Object.assign(window, { drawDiagram });
