import { call } from "../api/client";
import { useCall } from "../api/useCall";
import { attempt } from "../ui/toasts";

const STATES = {
  on: "It is on in this clone. Commit the .gitattributes file; each teammate then turns it on once.",
  off: "It is off in this clone. Where git leaves conflict markers, Problems merges them in one click.",
  stale: "git is set to start another install of Reverie.",
  "no repository": "This vault is not in a git repository, so there is nothing to merge.",
};

export default function TeamSettings() {
  const { reply: state, reload } = useCall("git/driver", {});
  if (!state) return null;
  const toggle = () => attempt(() => call("git/set-driver", { on: state !== "on" })).then(reload);
  return (
    <div class="row" style={{ gap: 24 }}>
      <div class="field spacer">
        <span>Git merge driver</span>
        <small>
          Lets git merge views, releases and the changelog by field, so that two people’s changes
          never leave broken JSON.
        </small>
        <small role="status">{STATES[state]}</small>
      </div>
      {state !== "no repository" && (
        <button type="button" class="button" onClick={toggle}>
          {{ on: "Turn off", off: "Turn on", stale: "Use this install" }[state]}
        </button>
      )}
    </div>
  );
}
