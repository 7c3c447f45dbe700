import { signal } from "@preact/signals";
import { call, vaultId } from "../api/client";
import type { Body, RenderedBody } from "../api/types";
import { perform } from "../app/history";
import { refusal, toast } from "../ui/toasts";
import { unsavedWork } from "../ui/unsavedWork";

const AUTOSAVE_MS = 350;

/** A task's body as the user has it. It outlives the panel for as long as it is unsaved. */
class BodyDraft {
  readonly rendered = signal<RenderedBody | null>(null);
  readonly text = signal("");
  /** The file's text, when it and the user changed the same lines. */
  readonly conflict = signal<Body | null>(null);
  readonly error = signal<string | null>(null);
  private readonly base = signal<Body>({ text: "", hash: "" });
  private saving: Promise<void> | null = null;
  private loads = 0;
  private timer?: number;

  constructor(private readonly task: string) {}

  get isUnsaved(): boolean {
    return this.text.value !== this.base.value.text;
  }

  async load(): Promise<void> {
    const turn = ++this.loads;
    try {
      const rendered = await call("tasks/body", { task: this.task });
      if (turn !== this.loads || this.saving) return;
      this.rendered.value = rendered;
      if (!this.isUnsaved) this.adopt(rendered.body);
    } catch (error) {
      this.error.value = refusal(error);
    }
  }

  type(text: string): void {
    this.text.value = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), AUTOSAVE_MS);
  }

  /** `line` counts in the rendered text, which may be older than the draft; a save merges that. */
  async tick(line: number, checked: boolean): Promise<void> {
    const lines = this.text.value.split("\n");
    const unmarked = (text = "") => text.replace(/\[[ xX]\]/, "[]");
    if (unmarked(lines[line]) !== unmarked(this.rendered.value?.body.text.split("\n")[line]))
      return this.load();
    lines[line] = (lines[line] ?? "").replace(/\[[ xX]\]/, checked ? "[x]" : "[ ]");
    this.text.value = lines.join("\n");
    await this.save();
  }

  resolve(keep: "mine" | "theirs"): void {
    const theirs = this.conflict.value;
    if (!theirs) return;
    this.conflict.value = null;
    this.base.value = theirs;
    if (keep === "theirs") this.adopt(theirs);
    this.save();
  }

  save(): Promise<void> {
    this.saving ??= this.saveAll().finally(() => {
      this.saving = null;
      if (!this.error.value) this.load();
    });
    return this.saving;
  }

  private adopt(body: Body): void {
    this.base.value = body;
    this.text.value = body.text;
    this.error.value = this.conflict.value = null;
  }

  private async saveAll(): Promise<void> {
    this.loads++;
    try {
      while (this.isUnsaved && !this.conflict.value)
        await this.saveOnce(this.text.value, this.base.value);
      this.error.value = null;
    } catch (error) {
      this.error.value = refusal(error);
    }
    const trouble =
      this.error.value ?? (this.conflict.value && "The file changed on the same lines.");
    if (trouble && !document.querySelector(".body-trouble, .editor")) {
      toast(`${trouble} Your text is kept in the task’s panel.`, { failed: true });
    }
  }

  private async saveOnce(text: string, base: Body): Promise<void> {
    const request = { task: this.task, text, base_hash: base.hash };
    const { outcome, body } = await perform("Edited a task’s text", async () => {
      const first = await call("tasks/save-body", request);
      return first.result.outcome === "stale"
        ? call("tasks/save-body", { ...request, base_text: base.text })
        : first;
    });
    if (outcome === "conflict") this.conflict.value = body;
    else if (this.text.value === text) this.adopt(body);
    // Typing went on. If the save merged something in, the next one must merge it again.
    else this.base.value = body.text === text ? body : { text, hash: "" };
  }
}

export type { BodyDraft };

const drafts = new Map<string, BodyDraft>();

export function draftOf(task: string): BodyDraft {
  const key = `${vaultId.peek()} ${task}`;
  const draft = drafts.get(key) ?? new BodyDraft(task);
  for (const [otherKey, other] of drafts) if (!other.isUnsaved) drafts.delete(otherKey);
  drafts.set(key, draft);
  return draft;
}

const unsavedDrafts = () =>
  [...drafts].filter(([key, it]) => it.isUnsaved && key.startsWith(`${vaultId.peek()} `));

unsavedWork.add(() => Promise.all(unsavedDrafts().map(([, draft]) => draft.save())));
addEventListener("beforeunload", (event) => unsavedDrafts().length && event.preventDefault());
