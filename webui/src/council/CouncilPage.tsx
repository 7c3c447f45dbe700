import "./council.css";
import { Plus } from "lucide-preact";
import { useCall } from "../api/useCall";
import type { Params } from "../app/feature";
import { go } from "../app/route";
import { Sheet } from "../ui/Sheet";
import { DebateView } from "./DebateView";
import { inCouncil, useProgress } from "./following";
import { NewDebate } from "./NewDebate";
import { Standing } from "./Standing";

function Debates({ isAdding }: { isAdding: boolean }) {
  const { reply: debates, error, reload } = useCall("council", {}, inCouncil);
  useProgress(reload, !!debates?.some((it) => it.stage === "running"));
  const showsForm = isAdding || debates?.length === 0;
  return (
    <Sheet
      title="Council"
      summary="Personas debate a hard decision, first blind and then answering each other."
      actions={
        !showsForm && (
          <button type="button" class="button primary" onClick={() => go("council", { new: "1" })}>
            <Plus /> New debate
          </button>
        )
      }
    >
      {error && <p class="run-failure">{error}</p>}
      {showsForm && <NewDebate cancel={debates?.length ? () => go("council", {}) : undefined} />}
      <ul class="debates">
        {debates?.map((debate) => (
          <li key={debate.id}>
            <button type="button" class="box" onClick={() => go("council", { debate: debate.id })}>
              <b>{debate.topic}</b>
              {debate.verdict && <span class="clipped">{debate.verdict}</span>}
              <Standing debate={debate} />
            </button>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}

export default function CouncilPage({ params }: { params: Params }) {
  return params.debate ? (
    <DebateView key={params.debate} id={params.debate} tab={params.tab} />
  ) : (
    <Debates isAdding={!!params.new} />
  );
}
