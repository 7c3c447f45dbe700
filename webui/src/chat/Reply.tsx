import { Copy, RotateCw } from "lucide-preact";
import type { ChatMessage } from "../api/types";
import { IconButton } from "../ui/IconButton";
import { Markdown } from "../ui/Markdown";
import { toast } from "../ui/toasts";
import { Activity, dollars } from "./runs";

const STOPPED = "Stopped.";

function copy(text: string): void {
  navigator.clipboard.writeText(text).then(
    () => toast("Copied the answer"),
    () => toast("The clipboard is not available here.", { failed: true }),
  );
}

export function Reply({ shown, retry }: { shown: ChatMessage; retry?: () => void }) {
  const { content, thinking, tools, cost, error } = shown.message;
  const steps = tools.length === 1 ? "1 tool call" : `${tools.length} tool calls`;
  return (
    <article class="chat-reply" aria-busy={!!shown.activity}>
      {(thinking || tools.length > 0) && (
        <details open={!!shown.activity}>
          <summary>
            {[thinking && "Thinking", tools.length && steps].filter(Boolean).join(" · ")}
          </summary>
          {thinking && <p>{thinking}</p>}
          <ul>
            {tools.map((label, place) => (
              <li key={place}>{label}</li>
            ))}
          </ul>
        </details>
      )}
      {content && <Markdown html={shown.html} />}
      {error && error !== STOPPED && (
        <p class="run-failure" role="alert">
          {error}
        </p>
      )}
      {shown.activity ? (
        <Activity text={shown.activity} />
      ) : (
        <footer class="row count">
          {error === STOPPED && <span>{error}</span>}
          {cost !== null && <span title="What this answer cost">{dollars(cost)}</span>}
          {content && (
            <IconButton
              small
              label="Copy the answer"
              icon={<Copy />}
              onClick={() => copy(content)}
            />
          )}
          {error && retry && (
            <button type="button" class="button quiet small" onClick={retry}>
              <RotateCw /> Try again
            </button>
          )}
        </footer>
      )}
    </article>
  );
}
