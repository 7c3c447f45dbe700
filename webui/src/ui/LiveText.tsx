import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { unsavedWork } from "./unsavedWork";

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
  const typed = useSignal<string | null>(null);
  const sent = useRef<string | null>(null);
  const commit = useRef(async () => {});
  commit.current = async () => {
    const text = typed.peek();
    if (text === null || text === sent.current) return;
    sent.current = text;
    if ((text === value || (await onCommit(text))) && typed.peek() === text) typed.value = null;
    sent.current = null;
  };
  useLayoutEffect(() => {
    const flush = () => commit.current();
    unsavedWork.add(flush);
    return () => {
      unsavedWork.delete(flush);
      flush();
    };
  }, []);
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
        onBlur={() => commit.current()}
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
            commit.current();
          }
        }}
      />
    </div>
  );
}
