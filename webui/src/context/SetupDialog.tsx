import "./context.css";
import { signal, useSignal } from "@preact/signals";
import { CallError, call } from "../api/client";
import type { Calls } from "../api/types";
import { useCall } from "../api/useCall";
import { FormDialog, openDialog } from "../ui/Dialog";
import { toast } from "../ui/toasts";

type Action = Calls["context/setup"]["request"]["action"];

/** Counts finished setups: they change files that the index does not follow. */
export const setups = signal(0);

const WORDS = {
  setup: {
    title: "Set up Claude Code",
    submit: "Set up",
    done: "Set up. Start Claude Code here, and ask it to complete the core files.",
  },
  update: { title: "Update the installed files", submit: "Update", done: "Updated." },
  uninstall: {
    title: "Disconnect Claude Code",
    submit: "Disconnect",
    done: "Disconnected. Your tasks and notes stay.",
  },
};

const CHOICES = {
  checks: "Run the project’s own formatter and type checker after each edit",
  pointer: "Point Codex, Cursor and other agents here, in AGENTS.md",
};

function SetupDialog({ action }: { action: Action }) {
  const choices = useSignal({ checks: true, pointer: false });
  const request = { action, ...choices.value };
  const { reply, error } = useCall("context/setup", { ...request, preview: true });
  const { title, submit, done } = WORDS[action];
  const run = async () => {
    // Setup approves commands, so it must not run before they have been shown.
    if (!reply) throw new CallError(error ?? "The list of changes is still being made.");
    await call("context/setup", { ...request, preview: false });
    setups.value++;
    toast(done);
  };
  return (
    <FormDialog wide title={title} submit={submit} onSubmit={run}>
      {action === "setup" &&
        (["checks", "pointer"] as const).map((name) => (
          <label key={name} class="row">
            <input
              type="checkbox"
              data-first
              checked={choices.value[name]}
              onChange={(event) => {
                choices.value = { ...choices.value, [name]: event.currentTarget.checked };
              }}
            />
            {CHOICES[name]}
          </label>
        ))}
      {error && <p class="error">{error}</p>}
      {!reply && !error && <p class="muted">Looking at the project…</p>}
      {reply && (
        <p class="muted">{reply.steps.length ? "This will:" : "Nothing needs to change."}</p>
      )}
      {!!reply?.steps.length && (
        <ul class="setup-steps" aria-label="Changes">
          {reply.steps.map(({ verb, subject, purpose }) => (
            <li key={verb + subject}>
              <span data-verb={verb}>{verb}</span>
              <span>
                <code>{subject}</code> <span class="muted">{purpose}</span>
              </span>
            </li>
          ))}
        </ul>
      )}
      {reply?.notices.map((notice) => (
        <p key={notice} class="context-warning">
          {notice}
        </p>
      ))}
    </FormDialog>
  );
}

export function showSetup(action: Action): void {
  openDialog(() => <SetupDialog action={action} />);
}
