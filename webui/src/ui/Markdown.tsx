import "./markdown.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call, fileUrl } from "../api/client";
import { attempt, toast } from "./toasts";

interface Props {
  /** Sanitised by the backend. */
  html: string;
  /** The file that it came from, against which image paths count. */
  path: string;
  onTick?: (line: number, checked: boolean) => void;
}

const HAS_SCHEME = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i;

function placeImage(image: HTMLImageElement, path: string): void {
  const source = image.dataset.src?.trim() ?? "";
  if (!HAS_SCHEME.test(source)) {
    // Parsing it as a query value decodes %20 and lets a stray % be.
    const decoded = new URLSearchParams(`p=${source.replace(/[+&]/g, encodeURIComponent)}`).get(
      "p",
    );
    image.src = fileUrl(
      source.startsWith("/") ? `.${decoded}` : path.replace(/[^/]*$/, "") + decoded,
    );
    return;
  }
  // Loading it would tell its server that this person read this file.
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button small",
    title: source,
  });
  button.textContent = `Load image from ${source.split("/")[2] ?? source}`;
  button.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    image.src = source.replace(/^(http:)?\/\//i, "https://");
    button.replaceWith(image);
  };
  image.replaceWith(button);
}

function followLink(event: MouseEvent): void {
  const url = (event.target as Element).closest("a")?.getAttribute("href");
  if (typeof url !== "string") return;
  event.preventDefault();
  if (HAS_SCHEME.test(url)) attempt(() => call("app/open-link", { url }));
  else toast("This link is to a note. Open it in your editor.");
}

export function Markdown({ html, path, onTick }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const focusedLine = box.querySelector<HTMLElement>("input:focus")?.dataset.line;
    box.innerHTML = html;
    box.onclick = box.onauxclick = followLink;
    for (const image of box.querySelectorAll("img")) placeImage(image, path);
    for (const input of box.querySelectorAll("input")) {
      input.disabled = !onTick;
      input.ariaLabel = input.parentElement?.textContent?.split("\n")[0] ?? "";
      if (input.dataset.line === focusedLine) input.focus({ preventScroll: true });
    }
  }, [html, path]);
  return (
    <div
      ref={ref}
      class="markdown"
      onChange={({ target }) =>
        target instanceof HTMLInputElement && onTick?.(Number(target.dataset.line), target.checked)
      }
    />
  );
}
