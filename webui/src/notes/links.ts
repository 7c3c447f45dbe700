import { call } from "../api/client";
import { go, route, showNote } from "../app/route";
import { showTask } from "../board/store";
import { attempt, toast } from "../ui/toasts";

export function showTag(tag: string): void {
  go("notes", { tag });
}

/** Bring `element` into view and mark it for a moment. */
export function pointAt(element: HTMLElement, block: ScrollLogicalPosition = "start"): void {
  for (let it = element.closest("details"); it; it = it.parentElement?.closest("details") ?? null) {
    it.open = true;
  }
  element.scrollIntoView({ block });
  element.classList.add("pointed-at");
  element.onanimationend = () => element.classList.remove("pointed-at");
}

function showFootnote(link: HTMLElement, number: string): void {
  const note = link
    .closest(".embed, .markdown")
    ?.querySelector<HTMLElement>(`:scope > .footnotes > [data-footnote="${number}"]`);
  if (!note) return;
  note.querySelector(".footnote-back")?.remove();
  const back = Object.assign(document.createElement("button"), {
    className: "footnote-back",
    textContent: "↩",
    ariaLabel: "Back to the text",
    onclick: () => {
      pointAt(link, "center");
      link.focus();
    },
  });
  (note.lastElementChild ?? note).append(back);
  pointAt(note, "center");
  back.focus({ preventScroll: true });
}

/** No link in a note is ever followed by the page itself. */
export function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const url = link?.getAttribute("href");
  if (!link || typeof url !== "string" || event.button > 1) return;
  event.preventDefault();
  const { path, anchor, tag, opensTask, toFootnote } = link.dataset;
  if (opensTask && route.value.page !== "notes") showTask(opensTask);
  else if (path) showNote(path, { anchor });
  else if (tag) showTag(tag);
  else if (toFootnote) showFootnote(link, toFootnote);
  else if (/^(https?|mailto):/i.test(url)) attempt(() => call("app/open-link", { url }));
  else toast("This link leads nowhere that Reverie can open.");
}
