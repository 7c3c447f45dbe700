import { call } from "../api/client";
import type { ChangelogEntry } from "../api/types";
import { perform } from "../app/history";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { Breaking } from "./versionDialogs";

const TYPES = ["feat", "fix", "perf", "refactor", "docs", "test", "chore", "change"];
const BLANK: ChangelogEntry = {
  date: "",
  type: "change",
  scope: "",
  description: "",
  breaking: false,
  summary: "",
  references: [],
  authors: [],
  supersedes: "",
};

/** Without `old`, adds an entry. */
export function editEntry(old?: ChangelogEntry): void {
  const was = old ?? BLANK;
  const save = (value: (name: string) => string) => {
    const entry = {
      ...was,
      date: value("date"),
      type: value("type"),
      scope: value("scope"),
      description: value("description"),
      summary: value("summary"),
      breaking: Boolean(value("breaking")),
      references: value("references")
        .split(/\s*\n\s*/)
        .filter(Boolean),
    };
    return perform<unknown>(
      `${old ? "Changed" : "Added"} a changelog entry`,
      () =>
        old ? call("changelog/change", { old, new: entry }) : call("changelog/add", { entry }),
      { announce: true },
    );
  };
  openDialog(() => (
    <FormDialog wide title="Changelog entry" submit={old ? "Save" : "Add"} onSubmit={save}>
      <label class="field">
        <span>What changed, and why</span>
        <textarea
          class="input entry-text"
          name="description"
          rows={4}
          required
          data-first={!old || undefined}
          defaultValue={was.description}
        />
      </label>
      <div class="entry-fields">
        <label class="field">
          <span>Type</span>
          <select class="input" name="type">
            {[...new Set([...TYPES, was.type])].map((type) => (
              <option key={type} selected={type === was.type}>
                {type}
              </option>
            ))}
          </select>
        </label>
        <Field label="Scope" name="scope" initial={was.scope} placeholder="The part that changed" />
        <Field label="Date" name="date" initial={was.date} placeholder="Today" />
      </div>
      <Field
        label="Summary"
        name="summary"
        initial={was.summary}
        placeholder="A short line for lists and release notes"
      />
      <label class="field">
        <span>References, one a line</span>
        <textarea
          class="input entry-text"
          name="references"
          rows={2}
          placeholder="task:TITLE, feature:NAME, knowledge:NAME, file:PATH, commit:HASH or an address"
          defaultValue={was.references.join("\n")}
        />
      </label>
      <Breaking initial={was.breaking} />
    </FormDialog>
  ));
}
