import type { ComponentChildren } from "preact";
import type { Backlink, ShownNote } from "../api/types";
import { useCall } from "../api/useCall";
import { showNote } from "../app/route";
import { Lazy } from "../ui/Lazy";
import { VirtualList } from "../ui/VirtualList";

const BACKLINK_HEIGHT = 60;
const localGraph = () => import("../graph/LocalGraph");

interface SectionProps {
  title: string;
  count?: number;
  children: ComponentChildren;
}

export function Section({ title, count, children }: SectionProps) {
  return (
    <details class="note-section" open>
      <summary>
        {title} <span class="count">{count?.toLocaleString()}</span>
      </summary>
      {children}
    </details>
  );
}

function Outline({ note, onPick }: Props) {
  const top = Math.min(...note.outline.map(([level]) => level));
  return (
    <ul class="note-outline" aria-label="Outline">
      {note.outline.map(([level, title, line]) => (
        <li key={line}>
          <button
            type="button"
            class="note-entry clipped"
            style={{ "--depth": level - top }}
            title={title}
            onClick={() => onPick(line)}
          >
            {title}
          </button>
        </li>
      ))}
    </ul>
  );
}

function BacklinkRow({ path, title, mentions }: Backlink) {
  return (
    <div class="backlink">
      <button type="button" class="note-entry clipped" title={path} onClick={() => showNote(path)}>
        {title}
      </button>
      {mentions.map(({ line, before, link, after }) => (
        <button
          key={line}
          type="button"
          class="note-entry mention"
          onClick={() => showNote(path, { line })}
        >
          {before}
          <mark>{link}</mark>
          {after}
        </button>
      ))}
    </div>
  );
}

function Connections({ path }: { path: string }) {
  const { reply } = useCall("notes/connections", { path });
  if (!reply) return null;
  const { backlinks, unresolved } = reply;
  return (
    <>
      <Section title="Backlinks" count={backlinks.length}>
        {!backlinks.length && <p class="notes-none">Nothing links here yet.</p>}
        <VirtualList
          keys={backlinks.map((it) => it.path)}
          estimate={BACKLINK_HEIGHT}
          label="Backlinks"
          row={(_key, place) => backlinks[place] && <BacklinkRow {...backlinks[place]} />}
        />
      </Section>
      {unresolved.length > 0 && (
        <Section title="Unresolved links" count={unresolved.length}>
          <ul aria-label="Unresolved links">
            {unresolved.map(({ name, path }) => (
              <li key={name}>
                <button type="button" class="note-entry clipped" onClick={() => showNote(path)}>
                  {name}
                </button>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

interface Props {
  note: ShownNote;
  onPick: (line: number) => void;
}

export function SidePanel({ note, onPick }: Props) {
  return (
    <aside class="note-side" aria-label="About this note">
      {note.outline.length > 0 && (
        <Section title="Outline">
          <Outline note={note} onPick={onPick} />
        </Section>
      )}
      <Section title="Graph">
        <Lazy load={localGraph} props={{ path: note.path }} />
      </Section>
      <Connections path={note.path} />
    </aside>
  );
}
