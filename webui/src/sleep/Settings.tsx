import { call } from "../api/client";
import type { SleepSettings } from "../api/types";
import { useCall } from "../api/useCall";
import { NumberField } from "../settings/NumberField";

const save = (name: keyof SleepSettings) => (value: number | null) =>
  call("sleep/save-setting", { name, value });

export default function Settings() {
  const { reply: current, reload } = useCall("sleep/settings", {});
  if (!current) return null;
  return (
    <>
      <NumberField
        label="Sessions between sleeps"
        value={current.sleep_rhythm}
        least={0}
        help="After this many, sleep is advised whatever the debt. 0 leaves it to the debt."
        save={save("sleep_rhythm")}
        reload={reload}
      />
      <NumberField
        label="Ceiling for a core file"
        value={current.core_ceiling}
        least={0}
        help="In characters. A sleep moves detail above it out to knowledge notes."
        save={save("core_ceiling")}
        reload={reload}
      />
    </>
  );
}
