import "./context.css";
import { CircleCheck, Copy, Plug } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { AgentContext, ContextLayer } from "../api/types";
import { useCall } from "../api/useCall";
import { Sheet } from "../ui/Sheet";
import { attempt, toast } from "../ui/toasts";
import { setups, showSetup } from "./SetupDialog";

const LAYERS: Record<string, [title: string, about: string]> = {
  core: ["Core", "Soul, user and memory, in full"],
  pulse: ["Pulse", "Today’s state, rebuilt for each session"],
  manifest: ["Manifest", "A map of where everything lives"],
  notes: ["Pinned and warm", "Pinned notes in full, warm ones by their first paragraph"],
  "on demand": ["On demand", "How to find the rest"],
};
const BYTES_PER_TOKEN = 4;

const kilobytes = (size: number) => `${(size / 1000).toFixed(1)} KB`;
const titleOf = (layer: ContextLayer) => LAYERS[layer.name]?.[0] ?? layer.name;
const totalOf = (context: AgentContext) => context.layers.reduce((sum, it) => sum + it.size, 0);

function Connection() {
  const { reply, error, reload } = useCall("context/standing", {});
  useEffect(() => void (setups.value && reload()), [setups.value]);
  if (error) return <p class="context-warning">{error}</p>;
  if (!reply) return null;
  const isAbsent = reply === "absent";
  return (
    <section class="box connection" data-standing={reply} aria-label="Claude Code">
      {isAbsent ? <Plug /> : <CircleCheck />}
      <p>
        <strong>{isAbsent ? "Claude Code is not set up here." : "Claude Code is set up."}</strong>{" "}
        <span class="muted">
          {isAbsent && "Once it is, every session starts with the text below."}
          {reply === "current" && "Every session starts with the text below."}
          {reply === "outdated" && "This version of Reverie has newer files for it."}
        </span>
      </p>
      {reply === "outdated" && (
        <button type="button" class="button primary" onClick={() => showSetup("update")}>
          Update…
        </button>
      )}
      <button
        type="button"
        class={isAbsent ? "button primary" : "button quiet"}
        onClick={() => showSetup("setup")}
      >
        {isAbsent ? "Set up…" : "Review setup…"}
      </button>
      {!isAbsent && (
        <button type="button" class="button quiet" onClick={() => showSetup("uninstall")}>
          Disconnect…
        </button>
      )}
    </section>
  );
}

function Sizes({ context }: { context: AgentContext }) {
  const total = totalOf(context);
  const tokens = Math.round(total / BYTES_PER_TOKEN / 10) * 10;
  const jump = (name: string) =>
    document.querySelector(`details[data-layer="${name}"]`)?.scrollIntoView();
  return (
    <section class="box" aria-label="Size">
      <p>
        <strong>{kilobytes(total)}</strong>{" "}
        <span class="muted">
          in all, roughly {tokens.toLocaleString()} tokens. The soft cap is {context.cap / 1000} KB.
        </span>
      </p>
      <div class="layer-bar" aria-hidden="true">
        {context.layers.map((it) => (
          <span key={it.name} data-layer={it.name} style={{ flexGrow: it.size }} />
        ))}
      </div>
      <div class="layer-keys">
        {context.layers.map((it) => (
          <button key={it.name} type="button" data-layer={it.name} onClick={() => jump(it.name)}>
            {titleOf(it)} <span class="count">{kilobytes(it.size)}</span>
          </button>
        ))}
      </div>
      {context.warning && <p class="context-warning">{context.warning}</p>}
    </section>
  );
}

function Layer({ layer, limit }: { layer: ContextLayer; limit?: number }) {
  return (
    <details class="layer" data-layer={layer.name} open>
      <summary>
        <h3>{titleOf(layer)}</h3>
        <span class="muted clipped">{LAYERS[layer.name]?.[1]}</span>
        <span class="spacer" />
        <span class="count">
          {kilobytes(layer.size)}
          {limit && ` of ${kilobytes(limit)}`}
        </span>
      </summary>
      <pre>
        {layer.text
          .split(/^(#{1,3} .*)$/m)
          .map((part, place) => (place % 2 ? <b key={place}>{part}</b> : part))}
      </pre>
    </details>
  );
}

export default function ContextPage() {
  const { reply, error, reload } = useCall("context", {}, (path) => path.endsWith(".sleep.json"));
  // Git changes where no watcher looks, usually while the user is in another window.
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);
  const copy = () =>
    attempt(async () => {
      await navigator.clipboard.writeText(reply?.layers.map((it) => it.text).join("") ?? "");
      toast("Copied.");
    });
  return (
    <Sheet
      title="Context"
      summary="Exactly what your agent is told at the start of a session."
      actions={
        <button type="button" class="button" disabled={!reply} onClick={copy}>
          <Copy />
          Copy
        </button>
      }
    >
      <Connection />
      {error && <p class="error">{error}</p>}
      {reply && <Sizes context={reply} />}
      {reply?.layers.map((it) => (
        <Layer
          key={it.name}
          layer={it}
          limit={it.name === "pulse" ? reply.budget / 4 : undefined}
        />
      ))}
    </Sheet>
  );
}
