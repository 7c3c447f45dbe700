import { call } from "../api/client";
import { useCall } from "../api/useCall";
import { NumberField } from "../settings/NumberField";

const save = (name: "dream_minutes" | "dream_seconds") => (value: number | null) =>
  call("dream/pace", { name, value });

export default function Settings() {
  const { reply: current, reload } = useCall("dream", {});
  if (!current) return null;
  return (
    <>
      <NumberField
        label="Minutes between dreams"
        value={current.minutes}
        help="For those who have turned dreaming on, on the Dream page."
        save={save("dream_minutes")}
        reload={reload}
      />
      <NumberField
        label="Seconds for one dream"
        value={current.seconds}
        help="A run that needs longer goes on from there the next time."
        save={save("dream_seconds")}
        reload={reload}
      />
    </>
  );
}
