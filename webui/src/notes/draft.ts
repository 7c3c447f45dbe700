import { signal } from "@preact/signals";
import { CallError, call, vaultId } from "../api/client";
import type { Body, BodySave, TextEdit } from "../api/types";
import { perform } from "../app/history";
import { attempt, refusal, toast } from "../ui/toasts";
import { unsavedWork } from "../ui/unsavedWork";
import { isWithin } from "./paths";

const AUTOSAVE_MS = 350;
const CHECKBOX = /\[.\]/u;

/** Where a text lives: a whole note, or the body of a task. */
export interface Source<Shown> {
  /** Unique among sources. */
  key: string;
  path: string;
  read: () => Promise<Shown>;
  save: (edit: TextEdit) => Promise<{ result: BodySave; undo: number | null }>;
}

/** A text as the user has it. It outlives its editor for as long as it is unsaved. */
export class Draft<Shown extends { body: Body } = { body: Body }> {
  readonly rendered = signal<Shown | null>(null);
  readonly text = signal("");
  /** The file's text, when it and the user changed the same lines. */
  readonly conflict = signal<Body | null>(null);
  readonly error = signal<string | null>(null);
  /** How many components show it. */
  viewers = 0;
  private readonly base = signal<Body>({ text: "", hash: "" });
  private saving: Promise<void> | null = null;
  private keep: TextEdit["keep"] = null;
  private loads = 0;
  private timer?: number;

  constructor(readonly source: Source<Shown>) {}

  get isUnsaved(): boolean {
    return this.text.value !== this.base.value.text;
  }

  get isStuck(): boolean {
    return this.isUnsaved && !!(this.conflict.value || this.error.value);
  }

  async load(): Promise<void> {
    const turn = ++this.loads;
    try {
      const rendered = await this.source.read();
      if (turn !== this.loads || this.saving) return;
      this.rendered.value = rendered;
      // A file without a hash is away, perhaps only while another editor saves it.
      if (!this.isUnsaved && rendered.body.hash) this.adopt(rendered.body);
    } catch (error) {
      if (turn === this.loads) this.error.value = refusal(error);
    }
  }

  type(text: string): void {
    this.text.value = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), AUTOSAVE_MS);
  }

  /** `line` counts from 1 in the rendered text, which may be older than the draft. */
  async tick(line: number, checked: boolean): Promise<void> {
    const lines = this.text.value.split("\n");
    const shown = this.rendered.value?.body.text.split("\n")[line - 1] ?? "";
    const now = lines[line - 1] ?? "";
    if (now.replace(CHECKBOX, "") !== shown.replace(CHECKBOX, "")) return this.load();
    lines[line - 1] = now.replace(CHECKBOX, checked ? "[x]" : "[ ]");
    this.text.value = lines.join("\n");
    await this.save();
  }

  /** Settle the lines that both changed. Every other change, on either side, stays. */
  resolve(keep: TextEdit["keep"]): void {
    this.keep = keep;
    this.conflict.value = null;
    this.save();
  }

  save(): Promise<void> {
    this.saving ??= this.saveAll().finally(() => {
      this.saving = null;
      if (!this.error.value) this.load();
    });
    return this.saving;
  }

  /** For text that cannot go into its own file. */
  async saveAsCopy(): Promise<void> {
    const request = { path: this.source.path, text: this.text.value };
    await attempt(async () => {
      const copy = await perform("Kept unsaved text", () => call("notes/keep-copy", request));
      toast(`Your text is in ${copy}.`);
      if (this.text.value !== request.text) return;
      this.adopt(this.conflict.value ?? this.base.value);
      await this.load();
    });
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
    if (trouble && !this.viewers) {
      toast(`${trouble} Open ${this.source.path} again to find your text.`, { failed: true });
    }
  }

  private async saveOnce(text: string, base: Body): Promise<void> {
    const edit = { text, base_hash: base.hash, base_text: null, keep: this.keep };
    this.keep = null;
    const name = this.source.path.split("/").pop();
    const { outcome, body } = await perform(`Edited ${name}`, async () => {
      const first = await this.source.save(edit);
      if (first.result.outcome !== "stale") return first;
      return this.source.save({ ...edit, base_text: base.text });
    });
    if (outcome === "conflict") this.conflict.value = body;
    else if (this.text.value === text) this.adopt(body);
    // Typing went on. If the save merged something in, the next one must merge it again.
    else this.base.value = body.text === text ? body : { text, hash: "" };
  }
}

const drafts = new Map<string, Draft>();

export function draftFor<Shown extends { body: Body }>(source: Source<Shown>): Draft<Shown> {
  const key = `${vaultId.peek()} ${source.key}`;
  const draft = (drafts.get(key) as Draft<Shown> | undefined) ?? new Draft(source);
  for (const [otherKey, it] of drafts) if (!it.isUnsaved && !it.viewers) drafts.delete(otherKey);
  drafts.set(key, draft);
  return draft;
}

/** Call while a draft is on screen, and call the result when it no longer is. */
export function watch(draft: Draft): () => void {
  drafts.set(`${vaultId.peek()} ${draft.source.key}`, draft);
  draft.viewers++;
  return () => {
    draft.viewers--;
  };
}

function unsavedDrafts(): Draft[] {
  const own = [...drafts].filter(([key]) => key.startsWith(`${vaultId.peek()} `));
  return own.map(([, draft]) => draft).filter((draft) => draft.isUnsaved);
}

export async function saveDrafts(): Promise<void> {
  await Promise.all(unsavedDrafts().map((draft) => draft.save()));
}

/** Before a file or a folder is moved or deleted. Throws if what was typed in it cannot be saved. */
export async function settleDrafts(path: string): Promise<void> {
  await saveDrafts();
  const stuck = unsavedDrafts().find((draft) => isWithin(draft.source.path, path))?.source.path;
  if (stuck) throw new CallError(`${stuck} has text that is not saved yet. Settle that first.`);
}

unsavedWork.add(async () => {
  await saveDrafts();
  await Promise.all(unsavedDrafts().map((draft) => draft.saveAsCopy()));
});
addEventListener("beforeunload", (event) => unsavedDrafts().length && event.preventDefault());
