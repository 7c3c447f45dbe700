import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import { activeTab, board, failure } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { painted } from "../ui/painted";
import { attempt, toast } from "../ui/toasts";
import { NewerVersion } from "../version/Notice";

function TrackedFiles() {
  const tracked = useSignal<string[]>([]);
  useEffect(() => {
    attempt(async () => {
      await painted;
      tracked.value = await call("git/tracked", {});
    });
  }, []);
  const hide = () => {
    tracked.value = [];
  };
  const untrack = async () => {
    await call("git/untrack", {});
    hide();
    toast("Untracked, and kept on disk. Commit to finish.");
  };
  if (!tracked.value.length) return null;
  return (
    <div class="notice" role="status">
      <p title={tracked.value.join("\n")}>
        git shares files that should be yours alone:{" "}
        {tracked.value.map((path) => path.split("/").pop()).join(", ")}.{" "}
        <span class="muted">
          Untracking keeps your copies; teammates lose theirs when they pull.
        </span>
      </p>
      <button type="button" class="button" onClick={() => attempt(untrack)}>
        Untrack
      </button>
      <IconButton label="Not now" icon={<X />} onClick={hide} />
    </div>
  );
}

export function Notices() {
  const gone =
    board.value?.is_gone &&
    "This vault’s folder is gone: it was moved or deleted. The board returns when the folder does.";
  const message = gone || (board.value && failure.value) || activeTab.value?.fault;
  return (
    <>
      {message && (
        <p class="notice danger" role="alert">
          {message}
        </p>
      )}
      {/* Their calls would hold up the first cards. */}
      {board.value && <TrackedFiles />}
      {board.value && <NewerVersion />}
    </>
  );
}
