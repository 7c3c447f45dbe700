import { useSignal } from "@preact/signals";
import { Sparkles } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../api/client";
import { perform } from "../app/history";
import { go } from "../app/route";
import { attempt } from "../ui/toasts";

export function NewDebate({ cancel }: { cancel?: () => void }) {
  const first = useRef<HTMLInputElement>(null);
  const isBusy = useSignal(false);
  useLayoutEffect(() => first.current?.focus(), []);
  const create = async (data: FormData) => {
    const request = { question: String(data.get("question")), facts: String(data.get("facts")) };
    const debate = await perform("Opened a debate", () => call("council/create", request));
    if (data.has("suggest")) await attempt(() => call("council/cast", { debate }));
    go("council", { debate });
  };
  return (
    <form
      class="box council-form"
      aria-label="New debate"
      onSubmit={async (event) => {
        event.preventDefault();
        isBusy.value = true;
        await attempt(() => create(new FormData(event.currentTarget, event.submitter)));
        isBusy.value = false;
      }}
    >
      <label class="field">
        <span>What needs deciding?</span>
        <input
          ref={first}
          class="input"
          name="question"
          required
          autocomplete="off"
          placeholder="Should uploads move to object storage?"
        />
      </label>
      <label class="field">
        <span>Constraints and known facts</span>
        <textarea
          class="input"
          name="facts"
          placeholder="Whatever the vault does not already say"
        />
      </label>
      <div class="row">
        <button type="submit" name="suggest" class="button primary" disabled={isBusy.value}>
          <Sparkles /> Suggest personas
        </button>
        <button type="submit" class="button" disabled={isBusy.value}>
          Write my own
        </button>
        <span class="count spacer">Suggesting takes one run of your Claude Code.</span>
        {cancel && (
          <button type="button" class="button quiet" onClick={cancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
