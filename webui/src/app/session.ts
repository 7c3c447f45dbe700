import { batch, effect, signal } from "@preact/signals";
import { call, listen, revision, vaultId } from "../api/client";
import type { App } from "../api/types";
import { board, resetBoard, sync, syncTo } from "../board/store";
import { zoom } from "../ui/geometry";
import { attempt, refusal, toast } from "../ui/toasts";
import { clearHistory, flush } from "./history";
import { resetRoute } from "./route";

export const app = signal<App | null>(null);
export const progress = signal<[number, number] | null>(null);
/** A very large vault shows its newest files while the rest are read for the first time. */
export const isPartial = signal(false);
export const startFailure = signal<string | null>(null);
export const showsWelcome = signal(false);

const CLOCK_CHECK_MS = 60_000;

function adopt(next: App): void {
  batch(() => {
    app.value = next;
    zoom.value = next.has_window ? next.zoom : 1;
    if (next.vault_id === vaultId.value) return;
    if (vaultId.value) resetRoute();
    vaultId.value = next.vault_id;
    showsWelcome.value = false;
    resetBoard();
    clearHistory();
    if (next.vault_id) sync();
  });
}

export async function changeVault(change: () => Promise<App>): Promise<void> {
  await flush();
  adopt(await change());
}

export function setLook(look: Partial<Pick<App, "theme" | "zoom">>): void {
  if (!app.value) return;
  const next = { ...app.value, ...look };
  adopt(next);
  attempt(() => call("app/look", { theme: next.theme, zoom: next.zoom }));
}

export async function loadApp(): Promise<void> {
  try {
    adopt(await call("app", {}));
  } catch (error) {
    if (app.value) toast(refusal(error), { failed: true });
    else startFailure.value = refusal(error);
  }
}

export function start(): void {
  effect(() => {
    if (!app.value) return;
    document.documentElement.dataset.theme = app.value.theme;
    document.documentElement.style.zoom = String(zoom.value);
    document.title = app.value.vault ? `${app.value.vault.name} – Reverie` : "Reverie";
  });
  let lastRevision: number | undefined;
  const firstLoad = loadApp();
  listen(async (status, resumed) => {
    await firstLoad; // Or its vault would look like another, and be asked for again.
    progress.value = status.progress;
    isPartial.value = status.is_partial;
    if (resumed || status.revision !== lastRevision) revision.value++;
    const wasCutOff = resumed && lastRevision !== undefined;
    lastRevision = status.revision;
    if (status.closing) flush().then(() => call("app/flushed", {}));
    else if (status.vault !== vaultId.value || !app.value) loadApp();
    else if (status.vault && (status.failed || (wasCutOff && board.value))) sync();
    else if (status.vault) syncTo(status.revision);
  });
  // Overdue and relative dates change at midnight, though no file does.
  setInterval(() => {
    if (board.value && board.value.today !== new Date().toLocaleDateString("sv")) sync();
  }, CLOCK_CHECK_MS);
}
