import { CallError, call } from "../api/client";
import { useCall } from "../api/useCall";
import { perform } from "../app/history";
import { SettingField } from "../settings/SettingField";

const save = (name: "dream_minutes" | "dream_seconds") => async (text: string) => {
  if (!/^([1-9]\d{0,8})?$/.test(text)) throw new CallError("Type a whole number above 0.");
  await perform("Changed a dream setting", () =>
    call("dream/pace", { name, value: text ? Number(text) : null }),
  );
};

export default function Settings() {
  const current = useCall("dream", {}).reply;
  if (!current) return null;
  return (
    <>
      <SettingField
        label="Minutes between dreams"
        value={String(current.minutes)}
        help="For those who have turned dreaming on, on the Dream page."
        save={save("dream_minutes")}
      />
      <SettingField
        label="Seconds for one dream"
        value={String(current.seconds)}
        help="A run that needs longer goes on from there the next time."
        save={save("dream_seconds")}
      />
    </>
  );
}
