import { render } from "preact";
import { call } from "../api/client";
import { rectOf, viewport } from "../ui/geometry";
import { Markdown } from "../ui/Markdown";
import { attempt } from "../ui/toasts";

const WIDTH = 440;
const TALLEST = 340;
const GAP = 6;
const CHECK_MS = 150;

let close = () => {};

function isAttended(element: HTMLElement): boolean {
  return element.isConnected && element.matches(":hover, :focus-visible");
}

function placeBeside(link: HTMLElement, box: HTMLElement): void {
  const [beside, screen] = [rectOf(link), viewport()];
  const below = screen.height - beside.bottom;
  const fitsBelow = below > TALLEST || below > beside.top;
  Object.assign(box.style, {
    width: `${WIDTH}px`,
    left: `${Math.max(GAP, Math.min(beside.left, screen.width - WIDTH - GAP))}px`,
    maxHeight: `${Math.min(TALLEST, (fitsBelow ? below : beside.top) - 2 * GAP)}px`,
    top: fitsBelow ? `${beside.bottom + GAP}px` : "",
    bottom: fitsBelow ? "" : `${screen.height - beside.top + GAP}px`,
  });
}

/** Shows the start of what `link` leads to, until neither it nor the preview is attended to. */
export function showPreview(link: HTMLElement): void {
  const { path = "", anchor = "" } = link.dataset;
  attempt(async () => {
    const html = await call("notes/preview", { path, anchor });
    if (!isAttended(link)) return;
    close();
    const box = Object.assign(document.createElement("div"), { className: "note-preview" });
    box.role = "tooltip";
    placeBeside(link, box);
    document.body.append(box);
    render(<Markdown html={html} path={path} />, box);
    // Twice, so that the pointer has time to cross the gap.
    let misses = 0;
    const timer = setInterval(() => {
      misses = isAttended(link) || (link.isConnected && isAttended(box)) ? 0 : misses + 1;
      if (misses > 1) close();
    }, CHECK_MS);
    const listening = new AbortController();
    close = () => {
      clearInterval(timer);
      listening.abort();
      render(null, box);
      box.remove();
    };
    const options = { signal: listening.signal };
    addEventListener("keydown", () => close(), options);
    addEventListener("click", () => close(), options);
  });
}
