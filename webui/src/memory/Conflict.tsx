import "./conflict.css";
import { useSignal } from "@preact/signals";
import { GitMerge } from "lucide-preact";
import { call } from "../api/client";
import type { MergeQuestion } from "../api/types";
import { perform } from "../app/history";
import { plural } from "../ui/format";
import { refusal, toast } from "../ui/toasts";

type Side = "ours" | "theirs";
// Not “yours”: in a rebase, git's “ours” is the other person's work.
const SIDES: [Side, string][] = [
  ["ours", "Current"],
  ["theirs", "Incoming"],
];

/** A JSON file with git's markers: one click merges it, unless both sides changed one field. */
export default function Conflict({ path }: { path: string }) {
  const questions = useSignal<MergeQuestion[]>([]);
  const error = useSignal("");
  const merge = async (form: HTMLFormElement) => {
    const choices = Object.fromEntries(new FormData(form)) as Record<string, Side>;
    try {
      const write = () => call("git/resolve", { path, choices });
      questions.value = await perform(`Merged ${path}`, write);
      error.value = "";
      if (!questions.value.length) toast(`Merged ${path}. To finish, git add it and commit.`);
    } catch (cause) {
      error.value = refusal(cause);
    }
  };
  const count = questions.value.length;
  return (
    <form
      class="conflict"
      onSubmit={(event) => {
        event.preventDefault();
        merge(event.currentTarget);
      }}
    >
      <p>
        {count
          ? `Both sides changed ${plural(count, "field")}. Choose what to keep; all else is merged.`
          : "Two people changed this file, and git left conflict markers in it."}
      </p>
      {questions.value.map((question) => (
        <fieldset key={question.key}>
          <legend>{question.place.join(" › ") || "The whole file"}</legend>
          {SIDES.map(([side, label]) => (
            <label key={side}>
              <input type="radio" required name={question.key} value={side} />
              <small class="muted">{label}</small>
              <span>
                {question[side] === null ? <i>Deleted</i> : question[side] || <i>Empty</i>}
              </span>
            </label>
          ))}
        </fieldset>
      ))}
      {error.value && (
        <p class="error" role="alert">
          {error.value}
        </p>
      )}
      <button type="submit" class="button primary">
        <GitMerge />
        {count ? "Merge with these choices" : "Merge both sides"}
      </button>
    </form>
  );
}
