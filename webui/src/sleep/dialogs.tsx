import { useSignal } from "@preact/signals";
import { CallError, call } from "../api/client";
import { perform } from "../app/history";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { Segments } from "../ui/Segments";
import { toast } from "../ui/toasts";

export const SALIENCE = { 1: "Notable", 2: "Important", 3: "Critical" } as Record<string, string>;

function BookmarkDialog() {
  const salience = useSignal("2");
  return (
    <FormDialog
      title="New bookmark"
      submit="Add bookmark"
      onSubmit={async (value) => {
        const request = {
          message: value("message"),
          salience: Number(salience.value),
          task: value("task") || null,
        };
        const add = () => call("sleep/add-bookmark", request);
        for (const reminder of await perform("Added a bookmark", add, { announce: true }))
          toast(reminder);
      }}
    >
      <Field label="What should the next sleep not miss?" name="message" first required />
      <Segments
        label="Salience"
        value={salience.value}
        choices={SALIENCE}
        onChange={(chosen) => {
          salience.value = chosen;
        }}
      />
      <Field label="Task" name="task" placeholder="Optional: its title, id or file name" />
    </FormDialog>
  );
}

async function addTrigger(value: (name: string) => string): Promise<void> {
  if (!/^\d{1,9}$/.test(value("fires"))) throw new CallError("The limit must be a whole number.");
  const request = {
    when: value("when"),
    remind: value("remind"),
    max_fires: Number(value("fires")),
  };
  await perform("Added a trigger", () => call("sleep/add-trigger", request), { announce: true });
}

export const newBookmark = () => openDialog(() => <BookmarkDialog />);

export const newTrigger = () =>
  openDialog(() => (
    <FormDialog title="New trigger" submit="Add trigger" onSubmit={addTrigger}>
      <Field
        label="When this comes up"
        name="when"
        placeholder="migration, database schema"
        help="Key words of a prompt, an open task or a bookmark. Commas separate alternatives."
        first
        required
      />
      <Field label="Remind the agent" name="remind" required />
      <Field label="Limit" name="fires" initial="3" help="It expires after this many sessions." />
    </FormDialog>
  ));
