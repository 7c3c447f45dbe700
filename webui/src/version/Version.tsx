import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import type { ProgramVersion } from "../api/types";
import { useCall } from "../api/useCall";
import { attempt } from "../ui/toasts";
import { newer } from "./Notice";
import "./version.css";

function lastCheck({ can_ask, asks_daily, answered_at, by_hand }: ProgramVersion): string {
  if (!can_ask) return `This install has nowhere to ask for a newer version. ${by_hand}`;
  const schedule = asks_daily ? "It looks once a day." : "The daily check is off.";
  if (!answered_at) return `Not checked yet. ${schedule}`;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return `Last checked ${new Date(answered_at * 1000).toLocaleString(undefined, style)}. ${schedule}`;
}

function HowToUpgrade({ byHand }: { byHand: string | null }) {
  return (
    byHand ?? (
      <>
        To get it, run <code>reverie upgrade</code> in a terminal, then restart the app.
      </>
    )
  );
}

export default function Version() {
  const { reply, reload } = useCall("version", {});
  const isAsking = useSignal(false);
  useEffect(() => void reload(), [newer.value]);
  if (!reply) return null;
  const ask = async () => {
    if (isAsking.value) return;
    isAsking.value = true;
    await attempt(async () => {
      newer.value = await call("version/check", {});
    });
    isAsking.value = false;
    reload();
  };
  return (
    <div class="version">
      <div>
        <p>
          <strong>Reverie {reply.installed}</strong> <span class="muted">from {reply.origin}</span>
        </p>
        <p role="status">
          {reply.newer ? (
            <>
              Reverie {reply.newer} is out. <HowToUpgrade byHand={reply.by_hand} />
            </>
          ) : (
            reply.answered_at && "This is the newest version."
          )}
        </p>
        <p class="muted">{lastCheck(reply)}</p>
      </div>
      {reply.can_ask && (
        <button type="button" class="button" aria-busy={isAsking.value} onClick={ask}>
          {isAsking.value ? "Checking…" : "Check now"}
        </button>
      )}
    </div>
  );
}
