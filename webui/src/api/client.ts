import { signal } from "@preact/signals";
import type { Calls, Status } from "./types";

/** A refusal by the backend, or its absence. The message is meant for the user. */
export class CallError extends Error {}

/** Sent with each call, so that this page cannot touch a vault that was opened after it. */
export const vaultId = signal<string | null>(null);
export const connected = signal(true);
/** Moves on whenever an indexed file changes, and after a lost connection. */
export const revision = signal(0);

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]["request"],
): Promise<Calls[Name]["reply"]> {
  const given = document.head.querySelector(`script[data-reply="${name}"]`);
  if (given) {
    given.remove(); // It came with the page, and holds only now.
    return JSON.parse(given.textContent);
  }
  const body = JSON.stringify(request);
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Vault": vaultId.peek() ?? "" },
    body,
    // Lets a last save outlive the page. Browsers allow it for small requests only.
    keepalive: document.visibilityState === "hidden" && body.length < 20_000,
  }).catch(() => {
    throw new CallError("Reverie is not answering, so nothing was saved.");
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new CallError("That is larger than the limit of 25 MB.");
  if (response.status >= 500) throw new CallError("Reverie hit a fault. Its log has the details.");
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new CallError(isJson ? (await response.json()).error : await response.text());
}

const RETRY_MS = 1000;
const news = new EventTarget();

/** Hear what the backend publishes under `topic`. Returns the way to stop. */
export function onNews<T>(topic: string, hear: (data: T) => void): () => void {
  const listener = (event: Event) => hear((event as CustomEvent<T>).detail);
  news.addEventListener(topic, listener);
  return () => news.removeEventListener(topic, listener);
}

/** `resumed` is true for the first status after a connection was made. */
export function listen(onStatus: (status: Status, resumed: boolean) => void): void {
  const source = new EventSource("events");
  let resumed = true;
  source.onmessage = (event) => {
    connected.value = true;
    onStatus(JSON.parse(event.data), resumed);
    resumed = false;
  };
  source.addEventListener("news", (event) => {
    const { topic, data } = JSON.parse(event.data);
    news.dispatchEvent(new CustomEvent(topic, { detail: data }));
  });
  // The browser's own retrying gives up after some kinds of failure; ours does not.
  source.onerror = () => {
    source.close();
    connected.value = false;
    setTimeout(() => listen(onStatus), RETRY_MS);
  };
}

export function fileUrl(path: string): string {
  return `file?${new URLSearchParams({ vault: vaultId.peek() ?? "", path })}`;
}
