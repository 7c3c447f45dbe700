import type { DebateSummary } from "../api/types";
import { dollars } from "../chat/runs";
import { formatDay } from "../ui/days";
import { plural } from "../ui/format";

const STAGES = {
  draft: "Draft",
  running: "Running",
  interrupted: "Interrupted",
  complete: "Decided",
};

/** A debate's stage, date, size and cost, on one line. */
export function Standing({ debate }: { debate: DebateSummary }) {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(debate.created_at) && Date.parse(debate.created_at);
  const facts = [
    isDay && formatDay(debate.created_at, { dateStyle: "medium" }),
    plural(debate.personas.length, "persona"),
    plural(debate.rounds, "round"),
    debate.cost && dollars(debate.cost),
  ];
  return (
    <span class="row count">
      <span class="debate-stage" data-stage={debate.stage}>
        {STAGES[debate.stage]}
      </span>
      {facts.filter(Boolean).join(" · ")}
    </span>
  );
}
