import { signal } from "@preact/signals";
import { CallError } from "../api/client";

export interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

export const toasts = signal<Toast[]>([]);

export function dismiss(gone: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== gone);
}

export function toast(text: string, rest: Omit<Toast, "text"> = {}): Toast {
  const shown = { text, ...rest };
  toasts.value = [...toasts.value.filter((other) => other.text !== text).slice(-2), shown];
  setTimeout(() => dismiss(shown), shown.failed ? 15_000 : shown.action ? 9000 : 4000);
  return shown;
}

/** The message of a refusal. Anything else is a fault of ours, and is thrown on. */
export function refusal(error: unknown): string {
  if (error instanceof CallError) return error.message;
  throw error;
}

/** Run `work`, and tell the user if it is refused. Resolves to whether it went through. */
export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    toast(refusal(error), { failed: true });
    return false;
  }
}
