import { signal, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Graph } from "../api/types";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { go, showNote } from "../app/route";
import { IconButton } from "../ui/IconButton";
import { Segments } from "../ui/Segments";
import { Picture } from "./Picture";
import { coloursOf, type Dot, sceneOf } from "./scene";

const MOST_LISTED = 40;
const CHOICES = { tasks: "Tasks", unlinked: "Notes without links" } as const;
const shows = signal({ tasks: true, unlinked: true });

function Legend({ graph }: { graph: Graph }) {
  return (
    <ul class="graph-legend" aria-label="Folders">
      {[...coloursOf(graph)].map(([group, colour]) => (
        <li key={group} class="row">
          <i style={{ background: colour }} />
          {group || "Top level"}
        </li>
      ))}
    </ul>
  );
}

function Reach({ title, params }: { title: string; params: Params }) {
  return (
    <>
      <div class="row">
        <strong class="clipped spacer">Around {title}</strong>
        <IconButton
          small
          label="Show the whole vault"
          icon={<X />}
          onClick={() => go("graph", {})}
        />
      </div>
      <Segments
        label="Links away"
        value={params.depth ?? "2"}
        choices={{ 1: "1", 2: "2", 3: "3" }}
        onChange={(depth) => go("graph", { ...params, depth }, { replace: true })}
      />
    </>
  );
}

function Explorer({ graph, params }: { graph: Graph; params: Params }) {
  const query = useSignal("");
  const pointed = useSignal<Dot | undefined>(undefined);
  const scene = useMemo(() => sceneOf(graph, shows.value), [graph, shows.value]);
  const words = query.value.trim().toLowerCase();
  const matches = useMemo(() => {
    const holds = (dot: Dot) => `${dot.title} ${dot.path}`.toLowerCase().includes(words);
    return words ? new Set(scene.byLinks.filter(holds)) : undefined;
  }, [scene, words]);
  const linked = scene.byLinks.filter((dot) => dot.near.length);
  const listed = [...(matches ?? linked)].slice(0, MOST_LISTED);
  const point = (dot?: Dot) => () => {
    pointed.value = dot;
  };
  return (
    <main class="graph-page">
      <aside aria-label="Graph options">
        {params.around && <Reach title={graph.notes[0]?.[1] ?? ""} params={params} />}
        <input
          class="input"
          type="search"
          placeholder="Highlight notes…"
          aria-label="Highlight notes"
          value={query}
          onInput={(event) => {
            query.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && listed[0] && showNote(listed[0].path)}
        />
        {(Object.keys(CHOICES) as (keyof typeof CHOICES)[]).map((name) => (
          <label key={name} class="row">
            <input
              type="checkbox"
              checked={shows.value[name]}
              onChange={() => {
                shows.value = { ...shows.value, [name]: !shows.value[name] };
              }}
            />
            {CHOICES[name]}
          </label>
        ))}
        <Legend graph={graph} />
        <h2 class="count">
          {matches
            ? `${matches.size} found`
            : linked.length
              ? "Most linked"
              : "No links yet. Write [[name]] in a note."}
        </h2>
        <ul class="graph-notes">
          {listed.map((dot) => (
            <li key={dot.path}>
              <button
                type="button"
                class="row"
                onClick={() => showNote(dot.path)}
                onPointerEnter={point(dot)}
                onPointerLeave={point()}
                onFocus={point(dot)}
                onBlur={point()}
              >
                <i style={{ background: dot.colour }} />
                <span class="clipped spacer">{dot.title}</span>
                <span class="count">{dot.near.length}</span>
              </button>
            </li>
          ))}
        </ul>
      </aside>
      <Picture
        key={params.around}
        hasButtons
        scene={scene}
        centre={params.around}
        matches={matches}
        pointed={pointed.value}
      />
    </main>
  );
}

export default function GraphPage({ params }: { params: Params }) {
  const { reply, error } = useCall("graph", {
    around: params.around,
    depth: Number(params.depth ?? 2) || 2,
  });
  if (reply?.notes.length) return <Explorer graph={reply} params={params} />;
  return (
    <main class="empty">
      {error && <p class="error">{error}</p>}
      {reply && (
        <>
          <h2>Nothing to draw yet</h2>
          <p>Write notes and link them with [[double brackets]]. Each link becomes a line here.</p>
          <button type="button" class="button" onClick={() => go("notes")}>
            Go to notes
          </button>
        </>
      )}
    </main>
  );
}
