import { call } from "../api/client";
import { sync } from "../board/store";
import { attempt, dismiss, type Toast, toast } from "../ui/toasts";
import { unsavedWork } from "../ui/unsavedWork";

interface Step {
  token: number;
  label: string;
  /** The message that offers to undo it. */
  offer?: Toast;
}

let done: Step[] = [];
let undone: Step[] = [];
// Writes go out one at a time, so that they reach the files in the order they were made.
let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work, work);
  queue = result;
  return result;
}

/** Save whatever is being typed, and wait for every write that is under way. */
export async function flush(): Promise<void> {
  await Promise.all([...unsavedWork].map((save) => save()));
  await inTurn(async () => {});
}

addEventListener("pagehide", flush);

export function clearHistory(): void {
  done = [];
  undone = [];
}

/** Run a write, note it for undo and bring the board up to date. Throws if it is refused. */
export async function perform<T>(
  label: string,
  write: () => Promise<{ result: T; undo: number | null }>,
  { announce = false, remark }: { announce?: boolean; remark?: (result: T) => string } = {},
): Promise<T> {
  const result = await inTurn(async () => {
    const saved = await write();
    if (saved.undo !== null) {
      const step: Step = { token: saved.undo, label };
      done.push(step);
      undone = [];
      const action = { label: "Undo", run: () => undo(step) };
      if (announce) step.offer = toast(label + (remark?.(saved.result) ?? ""), { action });
    }
    return saved.result;
  });
  await sync();
  return result;
}

function travel(verb: "Undid" | "Redid", wanted?: Step): void {
  attempt(async () => {
    await inTurn(async () => {
      const [from, to] = verb === "Undid" ? [done, undone] : [undone, done];
      const place = wanted ? from.indexOf(wanted) : from.length - 1;
      const [step] = place < 0 ? [] : from.splice(place, 1);
      if (!step) return toast(`Nothing to ${verb === "Undid" ? "undo" : "redo"}.`);
      if (step.offer) dismiss(step.offer);
      const { undo: token } = await call("undo", { token: step.token });
      if (token !== null) to.push({ token, label: step.label });
      toast(`${verb}: ${step.label}`);
    });
    await sync();
  });
}

export const undo = (step?: Step): void => travel("Undid", step);
export const redo = (): void => travel("Redid");
