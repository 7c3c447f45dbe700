import { CircleDashed, CircleDot, History, PackageCheck, Tag } from "lucide-preact";
import type { VersionRow } from "../api/types";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { today } from "../board/store";
import { fraction, ListHeading, Pick, Refused, Split } from "../memory/parts";
import { Changelog, dayLabel } from "./Changelog";
import { Version } from "./Version";
import { startVersion } from "./versionDialogs";

function iconOf(it: VersionRow) {
  if (it.is_shipped) return <PackageCheck />;
  return it.is_active ? <CircleDot /> : it.status === "planning" ? <Tag /> : <CircleDashed />;
}

function NoVersions() {
  return (
    <main class="empty">
      <h2>No versions yet</h2>
      <p>
        Plan one and put tasks in it. This page then shows its progress and what still blocks it,
        and writes its release notes.
      </p>
      <button type="button" class="button primary" onClick={startVersion}>
        Plan a version
      </button>
    </main>
  );
}

export default function ReleasesPage({ params }: { params: Params }) {
  const { reply: versions, error } = useCall("releases/list", {});
  if (!versions) return <main>{error && <Refused error={error} />}</main>;

  const showsLog = params.view === "changelog";
  const shown = versions.find((it) => it.version === params.version) ?? versions[0];
  const pick = (it: VersionRow) => (
    <Pick
      key={it.version}
      label={it.version}
      icon={iconOf(it)}
      hint={it.is_shipped ? dayLabel(it.date, today.value) : fraction(it)}
      params={{ version: it.version }}
      current={!showsLog && it === shown}
    />
  );
  const shipped = versions.filter((it) => it.is_shipped);
  const list = (
    <>
      <ListHeading title="Planning" add={["New version", startVersion]} />
      {versions.filter((it) => !it.is_shipped).map(pick)}
      <ListHeading title="History" />
      <Pick
        label="Changelog"
        icon={<History />}
        params={{ view: "changelog" }}
        current={showsLog}
      />
      {shipped.map(pick)}
    </>
  );
  return (
    <Split label="Versions" list={list}>
      {showsLog ? (
        <Changelog />
      ) : shown ? (
        <Version row={shown} versions={versions} />
      ) : (
        <NoVersions />
      )}
    </Split>
  );
}
