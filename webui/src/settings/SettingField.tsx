import { useSignal } from "@preact/signals";
import { attempt, toast } from "../ui/toasts";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  help?: string;
  save: (text: string) => Promise<unknown>;
}

/** One line of text, saved on Enter or on leaving it. */
export function SettingField({ label, value, placeholder, help, save }: Props) {
  const typed = useSignal<string | null>(null);
  const commit = async () => {
    const text = typed.value?.trim() ?? value;
    if (text !== value && !(await attempt(() => save(text)))) return;
    if (text !== value) toast("Saved.");
    typed.value = null;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        class="input"
        autocomplete="off"
        placeholder={placeholder}
        value={typed.value ?? value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={commit}
      />
      {help && <small>{help}</small>}
    </label>
  );
}
