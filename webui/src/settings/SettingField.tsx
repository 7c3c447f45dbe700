import { attempt, toast } from "../ui/toasts";
import { useTyping } from "../ui/useTyping";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  help?: string;
  save: (text: string) => Promise<unknown>;
  /** Brings `value` up to date. */
  reload: () => Promise<void>;
}

/** One line of text, saved on Enter or on leaving it. */
export function SettingField({ label, value, placeholder, help, save, reload }: Props) {
  const { typed, commit } = useTyping(value, (text) =>
    attempt(async () => {
      await save(text.trim());
      await reload();
      toast("Saved.");
    }),
  );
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
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && commit()}
        onBlur={commit}
      />
      {help && <small>{help}</small>}
    </label>
  );
}
