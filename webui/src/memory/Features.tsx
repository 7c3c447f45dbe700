import { ChevronDown, Plus, SquareKanban } from "lucide-preact";
import { call } from "../api/client";
import type { FeatureRow } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { go } from "../app/route";
import { NoteView } from "../notes/NoteView";
import { Field, FormDialog, openDialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { Sheet } from "../ui/Sheet";
import { showFiltered } from "../views/drafts";
import { announce, Brief, FeatureRows, Progress, TaskRows } from "./parts";

const STATUSES: Record<string, string> = {
  planning: "Planning",
  in_progress: "In progress",
  in_review: "In review",
  active: "Active",
  shipped: "Shipped",
  deprecated: "Deprecated",
};
const UNDER_WAY = ["planning", "in_progress", "in_review"];

export function startFeature(): void {
  const create = async (value: (name: string) => string) => {
    const request = { title: value("title"), description: value("description") };
    const write = () => call("features/create", request);
    go("memory", { feature: await perform(`Created “${request.title}”`, write) });
  };
  openDialog(() => (
    <FormDialog title="New feature" submit="Create feature" onSubmit={create}>
      <Field first required label="Title" name="title" />
      <Field label="Description" name="description" placeholder="What it does, in a line" />
    </FormDialog>
  ));
}

export function AllFeatures({ features }: { features: FeatureRow[] }) {
  const groups = {
    "Under way": features.filter((it) => UNDER_WAY.includes(it.status)),
    Finished: features.filter((it) => !UNDER_WAY.includes(it.status)),
  };
  return (
    <Sheet
      title="Features"
      summary="A feature is a note that says what is being built and why, and gathers its tasks."
      actions={
        <button type="button" class="button primary" onClick={startFeature}>
          <Plus />
          New feature
        </button>
      }
    >
      {!features.length && <p class="box muted">There are none yet. Create the first one.</p>}
      {Object.entries(groups).map(
        ([title, group]) =>
          group.length > 0 && (
            <section key={title} class="box" aria-label={title}>
              <h3>
                {title} <span class="count">{group.length}</span>
              </h3>
              <FeatureRows features={group} />
            </section>
          ),
      )}
    </Sheet>
  );
}

function StatusMenu({ feature: { path, title, status: current } }: { feature: FeatureRow }) {
  const items = Object.entries(STATUSES).map(([status, label]) => ({
    label,
    checked: status === current,
    run: () => announce(`“${title}”: ${label}`, () => call("features/status", { path, status })),
  }));
  return <Menu label="Status" items={items} />;
}

export function FeaturePage({ feature }: { feature: FeatureRow }) {
  const tasks = useCall("features/tasks", { path: feature.path }).reply;
  const actions = (
    <>
      {feature.total > 0 && (
        <button
          type="button"
          class="button"
          onClick={() => showFiltered({ feature: feature.slug })}
        >
          <SquareKanban />
          Show on the board
        </button>
      )}
      <button type="button" class="button" {...opens(() => <StatusMenu feature={feature} />)}>
        {STATUSES[feature.status] ?? feature.status}
        <ChevronDown />
      </button>
    </>
  );
  return (
    <Sheet
      title={feature.title}
      summary={feature.description && <Brief text={feature.description} />}
      actions={actions}
    >
      <section class="box" aria-label="Tasks">
        <h3 class="row">
          <span class="spacer">Tasks</span>
          <Progress {...feature} />
        </h3>
        {feature.total ? (
          tasks && <TaskRows tasks={tasks} total={feature.total} />
        ) : (
          <p class="muted">To add a task, open it on the board and set its Feature.</p>
        )}
      </section>
      <section class="box" aria-label="Text">
        <NoteView path={feature.path} heading={<code class="clipped muted">{feature.path}</code>} />
      </section>
    </Sheet>
  );
}
