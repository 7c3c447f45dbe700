import { useSignal } from "@preact/signals";
import { FileText } from "lucide-preact";
import type { DebateCell, DebatePage, Seat } from "../api/types";
import { showNote } from "../app/route";
import { Activity } from "../chat/runs";
import { hueOf } from "../ui/format";
import { Markdown } from "../ui/Markdown";

// Far apart, so that a change of sides shows at a glance.
const OPTION_HUES = [265, 160, 60, 340, 215, 110];

function Cell({ cell, page }: { cell: DebateCell; page: DebatePage }) {
  const isOpen = useSignal(false);
  const hue = OPTION_HUES[page.options.findIndex((it) => it.label === cell.stance)];
  return (
    <details
      onToggle={(event) => {
        isOpen.value = event.currentTarget.open;
      }}
    >
      <summary>
        {cell.activity && <Activity text={cell.activity} />}
        {(cell.stance || cell.conviction !== null) && (
          <span class="row">
            {cell.stance && (
              <span class="stance clipped" style={hue ? { "--hue": hue } : hueOf(cell.stance)}>
                {cell.stance}
              </span>
            )}
            {cell.conviction !== null && <span class="count">{cell.conviction}% sure</span>}
          </span>
        )}
        {cell.headline}
      </summary>
      {isOpen.value && <Markdown html={cell.html} />}
      {cell.concession && <p class="muted">Concedes: {cell.concession}</p>}
    </details>
  );
}

function Speaker({ seat: { persona, researches } }: { seat: Seat }) {
  return (
    <details>
      <summary>
        <b>{persona.name}</b>
        <span class="count">{persona.aspects.join(", ")}</span>
      </summary>
      <p>{persona.brief}</p>
      {persona.model && <p class="count">Model: {persona.model}</p>}
      {researches.map((path) => (
        <button key={path} type="button" class="row research" onClick={() => showNote(path)}>
          <FileText /> {path.split("/").pop()?.slice(0, -3)}
        </button>
      ))}
    </details>
  );
}

/** Personas by rounds. A cell opens where it stands. */
export function Matrix({ page }: { page: DebatePage }) {
  const isRunning = page.summary.stage === "running";
  return (
    <div class="matrix">
      <table aria-label="Positions by round">
        <thead>
          <tr>
            <th scope="col">Persona</th>
            {page.seats[0]?.cells.map((_, round) => (
              <th key={round} scope="col">
                Round {round + 1}
                {round === 0 && " · blind"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {page.seats.map((seat) => (
            <tr key={seat.persona.slug}>
              <th scope="row">
                <Speaker seat={seat} />
              </th>
              {seat.cells.map((cell, round) => (
                <td key={round}>
                  {cell ? (
                    <Cell cell={cell} page={page} />
                  ) : (
                    <p class="count">{isRunning ? "Waiting" : "Has not spoken"}</p>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
