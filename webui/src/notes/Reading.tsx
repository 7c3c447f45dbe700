import "./reading.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../api/client";
import type { NoteProperty, ShownNote } from "../api/types";
import { perform } from "../app/history";
import { Markdown } from "../ui/Markdown";
import { attempt } from "../ui/toasts";
import { pointAt } from "./links";
import type { NoteDraft } from "./useNote";

const PIXELS_A_CHARACTER = 0.35;
// Browsers cannot lay out a page much taller than this.
const TALLEST_PAGE = 8_000_000;

/** A line to show. A new object means a new request, even for the same line. */
export interface Place {
  line: number;
  /** It is not marked. */
  isQuiet?: boolean;
  /** The page is at its top, and stays there if the line can be seen. */
  isAtTop?: boolean;
}

export function Properties({ properties }: { properties: NoteProperty[] }) {
  if (!properties.length) return null;
  return (
    <dl class="note-properties">
      {properties.map(({ key, values }) => (
        <div key={key}>
          <dt class="clipped" title={key}>
            {key}
          </dt>
          <dd>
            {values.length ? (
              <Markdown html={values.map((value) => `<span>${value}</span>`).join("")} />
            ) : (
              <span class="muted">–</span>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A dated task is completed as on the board, which stamps it and lets it recur. */
async function tick(draft: NoteDraft, line: number, checked: boolean): Promise<void> {
  const task = draft.rendered.value?.dated_tasks[line];
  if (!task) return draft.tick(line, checked);
  const changes = { status: checked ? "completed" : "todo" };
  await attempt(() => perform("Ticked a task", () => call("tasks/set", { task, changes })));
}

interface PartProps {
  draft: NoteDraft;
  note: ShownNote;
  number: number;
  height: number;
  place?: Place;
}

/** One stretch of a note. All but the first are drawn only while they are near the screen. */
function Part({ draft, note, number, height, place }: PartProps) {
  const ref = useRef<HTMLDivElement>(null);
  const isNear = useSignal(false);
  const fetched = useSignal<string | null>(null);
  const lastHeight = useRef(height);
  const reached = useRef<Place>(undefined);
  const isWanted = number > 0 && (isNear.value || (!!place && place !== reached.current));
  const html = number ? fetched.value : note.html;

  useEffect(() => {
    if (!number || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        isNear.value = entries.at(-1)?.isIntersecting ?? false;
      },
      { root: ref.current.closest(".note-scroller"), rootMargin: "1500px 0px" },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let isCurrent = true;
    if (isWanted) {
      attempt(async () => {
        const next = await call("notes/part", { path: note.path, number });
        if (isCurrent) fetched.value = next;
      });
    } else if (fetched.value !== null) {
      lastHeight.current = ref.current?.offsetHeight ?? height;
      fetched.value = null;
    }
    return () => {
      isCurrent = false;
    };
  }, [isWanted, number && note.body.hash]);
  // A part above the screen is seldom as tall as was guessed. What is being read must not move.
  useLayoutEffect(() => {
    const [box, scroller] = [ref.current, ref.current?.closest(".note-scroller")];
    if (!number || html === null || !box || !scroller) return;
    if (box.getBoundingClientRect().top < scroller.getBoundingClientRect().top) {
      scroller.scrollTop += box.offsetHeight - lastHeight.current;
    }
  }, [html === null]);
  useLayoutEffect(() => {
    if (!place || place === reached.current || html === null || !ref.current) return;
    reached.current = place;
    isNear.value = true;
    const blocks = [...ref.current.querySelectorAll<HTMLElement>(":not(input)[data-line]")];
    const block = blocks.findLast((it) => Number(it.dataset.line) <= place.line) ?? blocks[0];
    if (block && place.isQuiet) block.scrollIntoView();
    else if (block) pointAt(block);
  }, [place, html]);

  return (
    <div ref={ref} style={html === null ? { height: `${lastHeight.current}px` } : undefined}>
      {html !== null && (
        <Markdown html={html} path={note.path} onTick={(line, on) => tick(draft, line, on)} />
      )}
    </div>
  );
}

export function Reading({ draft, place }: { draft: NoteDraft; place?: Place }) {
  const note = draft.rendered.value;
  if (!note) return null;
  if (!note.html.trim() && note.parts.length < 2) {
    return <p class="muted">Nothing here yet. Choose Edit to write in Markdown.</p>;
  }
  const scale = Math.min(PIXELS_A_CHARACTER, TALLEST_PAGE / note.body.text.length);
  const placed = Math.max(
    0,
    note.parts.findLastIndex(({ line }) => line <= (place?.line ?? 0)),
  );
  return (
    <div class={`note-text ${note.parts.length > 1 ? "in-parts" : ""}`}>
      {note.parts.map(({ characters }, number) => (
        <Part
          key={number}
          {...{ draft, note, number }}
          height={characters * scale}
          place={number === placed ? place : undefined}
        />
      ))}
    </div>
  );
}
