import { signal } from "@preact/signals";
import type { Params } from "./feature";

function fromAddress(): { page: string; params: Params } {
  const [page, query] = location.hash.slice(1).split("?");
  return { page: page || "board", params: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = signal(fromAddress());
export const openPanel = signal<string | null>(null);
const lastParams = new Map<string, Params>();

function follow(): void {
  route.value = fromAddress();
  lastParams.set(route.value.page, route.value.params);
}

addEventListener("popstate", follow);

/** Show a page, as it was left unless `params` are given. Back and forward retrace these steps. */
export function go(page: string, params = lastParams.get(page), { replace = false } = {}): void {
  const given = Object.entries(params ?? {}).filter((it): it is [string, string] => !!it[1]);
  const address = `#${page}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  follow();
}

export function resetRoute(): void {
  lastParams.clear();
  openPanel.value = null;
  go("board", {}, { replace: true });
}

/** `at` is a line counted from 1, or a heading or `^block` as a link names it. */
export function showNote(path: string, at: { line?: number; anchor?: string } = {}): void {
  go("notes", { path, line: at.line?.toString(), anchor: at.anchor });
}
