import { CallError, call } from "../api/client";
import type { SleepSettings } from "../api/types";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { SettingField } from "../settings/SettingField";

const save = (name: keyof SleepSettings) => async (text: string) => {
  if (!/^\d{0,9}$/.test(text)) throw new CallError("Type a whole number, in digits alone.");
  await perform("Changed a sleep setting", () =>
    call("sleep/save-setting", { name, value: text ? Number(text) : null }),
  );
};

export default function Settings() {
  const current = useCall("sleep/settings", {}).reply;
  if (!current) return null;
  return (
    <>
      <SettingField
        label="Sessions between sleeps"
        value={String(current.sleep_rhythm)}
        help="After this many, sleep is advised whatever the debt. 0 leaves it to the debt."
        save={save("sleep_rhythm")}
      />
      <SettingField
        label="Ceiling for a core file"
        value={String(current.core_ceiling)}
        help="In characters. A sleep moves detail above it out to knowledge notes."
        save={save("core_ceiling")}
      />
    </>
  );
}
