import "./markdown.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { followLink } from "../notes/links";
import { placeMedia } from "../notes/media";
import { previewLinks } from "../notes/previews";

interface Props {
  /** From the backend's `notes.render`, which sanitises it. */
  html: string;
  /** The file that it came from, if any. */
  path?: string;
  /** `line` counts from 1. Without this, checkboxes cannot be ticked. */
  onTick?: (line: number, checked: boolean) => void;
}

/**
 * The default export of any `<folder>/<language>.fence.ts`, which is loaded when a fence in that
 * language is shown. It may replace `block` or add to it; if left in place, it is highlighted.
 */
export type DrawFence = (block: HTMLElement, code: string, path: string) => void | Promise<void>;

const fences = Object.entries(
  import.meta.glob<DrawFence>("../*/*.fence.{ts,tsx}", { import: "default" }),
);

async function drawFence(block: HTMLElement, path: string): Promise<void> {
  const language = block.dataset.language ?? "";
  const load = fences.find(([file]) => file.includes(`/${language}.fence.`))?.[1];
  const code = block.textContent ?? "";
  if (load) await (await load())(block, code, path);
  if (block.isConnected) (await import("../notes/highlight")).highlight(block, code, language);
}

export function Markdown({ html, path = "", onTick }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const focusedLine = box.querySelector<HTMLElement>("input:focus")?.dataset.line;
    box.innerHTML = html;
    box.onclick = box.onauxclick = followLink;
    placeMedia(box);
    for (const input of box.querySelectorAll("input")) {
      input.disabled = !onTick || !input.dataset.line;
      input.indeterminate = input.dataset.mark === "/";
      input.ariaLabel = input.parentElement?.textContent?.split("\n")[0]?.trim() ?? "";
      if (focusedLine && input.dataset.line === focusedLine) input.focus({ preventScroll: true });
    }
    for (const block of box.querySelectorAll<HTMLElement>("pre[data-language]")) {
      drawFence(block, path);
    }
    if (box.querySelector(".math")) import("../notes/math").then((math) => math.typeset(box));
    return previewLinks(box);
  }, [html, path]);
  return (
    <div
      ref={ref}
      class="markdown"
      onChange={({ target }) =>
        target instanceof HTMLInputElement &&
        target.dataset.line &&
        onTick?.(Number(target.dataset.line), target.checked)
      }
    />
  );
}
