import { useTyping } from "./useTyping";

interface Props {
  label: string;
  value: string;
  class?: string;
  placeholder?: string;
  multiline?: boolean;
  /** Resolves to whether it was saved. Refused text stays in the field. */
  onCommit: (text: string) => Promise<boolean>;
}

/** A field that follows its file until it is typed in, and saves on Enter or on leaving it. */
export function LiveText({
  label,
  value,
  multiline,
  onCommit,
  class: name = "",
  placeholder,
}: Props) {
  const { typed, commit } = useTyping(value, onCommit);
  const text = typed.value ?? value;
  return (
    <div class={`live-text ${name}`} data-text={text || placeholder}>
      <textarea
        rows={1}
        aria-label={label}
        placeholder={placeholder}
        value={text}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Escape" && typed.value !== null) {
            event.stopPropagation();
            typed.value = null;
          } else if (
            event.key === "Enter" &&
            !event.isComposing &&
            !(multiline && event.shiftKey)
          ) {
            event.preventDefault();
            commit();
          }
        }}
      />
    </div>
  );
}
