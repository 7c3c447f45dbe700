import { board } from "../board/store";
import { Dialog, openDialog } from "../ui/Dialog";
import { sentence } from "../ui/format";
import { Lazy } from "../ui/Lazy";

const MOST_SHOWN = 500;
const loadConflict = () => import("../memory/Conflict");

function Problems() {
  const problems = board.value?.problems ?? [];
  return (
    <Dialog title="Problems" wide>
      <p class="muted">
        {problems.length
          ? "Reverie leaves what it cannot read untouched. Mend a file in your editor and it returns by itself."
          : "Every file reads well now."}
      </p>
      <ul class="problems">
        {problems.slice(0, MOST_SHOWN).map(({ path, line, cause }) => (
          <li key={path + line + cause}>
            <code>{path}</code>
            {line && <span class="muted"> line {line}</span>}
            {path.endsWith(".json") && cause.includes("conflict markers") ? (
              <Lazy load={loadConflict} props={{ path }} />
            ) : (
              <p>{sentence(cause)}</p>
            )}
          </li>
        ))}
      </ul>
      {problems.length > MOST_SHOWN && (
        <p class="muted">And {problems.length - MOST_SHOWN} more.</p>
      )}
    </Dialog>
  );
}

export const showProblems = (): void => openDialog(() => <Problems />);
