import { Brain, FileText, History, LayoutList, Puzzle, Sparkles, UserRound } from "lucide-preact";
import type { ComponentChild } from "preact";
import { call } from "../api/client";
import type { CoreRow } from "../api/types";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { NoteView } from "../notes/NoteView";
import { Changelog } from "../releases/Changelog";
import { Sheet } from "../ui/Sheet";
import { AllFeatures, FeaturePage, startFeature } from "./Features";
import { announce, fraction, ListHeading, Pick, Refused, Split } from "./parts";

const USER: [ComponentChild, string] = [
  <UserRound key="" />,
  "Who you are, and how you like to work",
];
const ROLES: Record<string, [icon: ComponentChild, purpose: string]> = {
  soul: [<Sparkles key="" />, "What this project is, and the rules that it keeps"],
  user: USER,
  person: USER,
  memory: [
    <Brain key="" />,
    "What is going on now, what was decided, and what is known to be wrong",
  ],
};

const createCoreFiles = () => announce("Created the core files", () => call("core/create", {}));

function CoreFile({ file }: { file: CoreRow }) {
  const reach = file.in_full
    ? "Your agent starts every session with this text."
    : "Your agent knows this file by name, and reads it when it needs to.";
  return (
    <Sheet title={file.title} summary={ROLES[file.role]?.[1] ?? file.summary}>
      <section class="box" aria-label="Text">
        <NoteView
          path={file.path}
          ifUnwritten="Nothing is written here yet. Choose Edit to see what each section is for, or ask your agent to complete the core files."
          heading={
            <span class="clipped muted" title={file.path}>
              {reach}
            </span>
          }
        />
      </section>
    </Sheet>
  );
}

function NoCoreFiles() {
  return (
    <main class="empty">
      <h2>This project has no memory yet</h2>
      <p>
        Three short files tell your coding agent what the project is, who you are and what has been
        decided. It starts every session with them.
      </p>
      <button type="button" class="button primary" onClick={createCoreFiles}>
        Create the core files
      </button>
    </main>
  );
}

export default function MemoryPage({ params }: { params: Params }) {
  const { reply: core, error } = useCall("core/list", {}, (path) => /\/(core|people)\//.test(path));
  const { reply: features, error: featuresError } = useCall("features/list", {});
  const failure = error ?? featuresError;
  if (!core || !features) return <main>{failure && <Refused error={failure} />}</main>;

  const feature = features.find((it) => [it.slug, it.path].includes(params.feature ?? ""));
  const view = feature ? "feature" : params.feature ? "features" : params.view;
  const file = view
    ? undefined
    : (core.files.find((it) => it.path === params.file) ?? core.files[0]);
  const list = (
    <>
      <ListHeading
        title="Core"
        add={core.missing.length ? ["Add the missing core files", createCoreFiles] : undefined}
      />
      {core.files.map((it) => (
        <Pick
          key={it.path}
          label={it.title}
          icon={ROLES[it.role]?.[0] ?? <FileText />}
          params={{ file: it.path }}
          current={it === file}
        />
      ))}
      <Pick
        label="Changelog"
        icon={<History />}
        params={{ view: "changelog" }}
        current={view === "changelog"}
      />
      <ListHeading title="Features" add={["New feature", startFeature]} />
      <Pick
        label="All features"
        icon={<LayoutList />}
        params={{ view: "features" }}
        current={view === "features"}
      />
      {features.map((it) => (
        <Pick
          key={it.path}
          label={it.title}
          icon={<Puzzle />}
          hint={fraction(it)}
          params={{ feature: it.slug }}
          current={it === feature}
        />
      ))}
    </>
  );
  return (
    <Split label="Project memory" list={list}>
      {feature ? (
        <FeaturePage key={feature.path} feature={feature} />
      ) : view === "changelog" ? (
        <Changelog />
      ) : view ? (
        <AllFeatures features={features} />
      ) : file ? (
        <CoreFile file={file} />
      ) : (
        <NoCoreFiles />
      )}
    </Split>
  );
}
