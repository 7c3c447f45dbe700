import { effect, signal } from "@preact/signals";
import { vaultId } from "../api/client";
import type { Command } from "../app/feature";

export const showsSidebar = signal(true);
export const showsSidePanel = signal(true);
export const sidebarTab = signal<"files" | "tags">("files");
export const openFolders = signal<ReadonlySet<string>>(new Set());
/** A note that was just created, and so opens in the editor. */
export const fresh = signal<string | null>(null);
/** Each moved file or folder with its other name, for the Back button and for undo. */
export const otherNames: [string, string][] = [];
export const scrollPlaces = new Map<string, number>();
/** What can be done with the note on screen. */
export const noteCommands = { current: [] as Command[] };

effect(() => {
  if (!vaultId.value) return;
  openFolders.value = new Set();
  otherNames.length = 0;
  scrollPlaces.clear();
});
