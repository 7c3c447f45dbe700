import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call, onNews } from "../api/client";
import { go } from "../app/route";
import { IconButton } from "../ui/IconButton";
/** The newer version that the last check found. */ import { painted } from "../ui/painted";
import { attempt } from "../ui/toasts";

export const newer = signal<string | null>(null);
const dismissed = signal<string | null>(null);

export function NewerVersion() {
  useEffect(() => {
    const hear = (version: string | null) => {
      newer.value = version;
    };
    attempt(() => painted.then(() => call("version/newer", {})).then(hear));
    return onNews("version", hear);
  }, []);
  if (!newer.value || newer.value === dismissed.value) return null;
  const hide = () => {
    dismissed.value = newer.value;
  };
  const showHow = () => {
    hide();
    go("settings", { section: "Version" });
  };
  return (
    <div class="notice" role="status">
      <p>Reverie {newer.value} is out.</p>
      <button type="button" class="button" onClick={showHow}>
        How to upgrade
      </button>
      <IconButton label="Not now" icon={<X />} onClick={hide} />
    </div>
  );
}
