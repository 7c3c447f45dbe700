import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { vaultId } from "../api/client";

type Props = Pick<ComponentProps<"input">, "class" | "placeholder" | "aria-label"> & {
  add: (line: string) => Promise<boolean>;
  /** Given for a field that appears when it is wanted: it takes the focus, and goes when it is left. */
  stop?: () => void;
  /** Such a field takes the focus again when this changes. */
  place?: unknown;
  /** With an owner, a half-typed line is there again when the field comes back. */
  owner?: string;
};

const halfTyped = new Map<string, string>();

/** Enter adds the line and leaves the field ready for the next. A refused line comes back. */
export function LineField({ add, stop, place, owner, ...rest }: Props) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => stop && ref.current?.focus(), [place]);
  useLayoutEffect(() => {
    const [input, id] = [ref.current, `${vaultId.peek()} ${rest["aria-label"]} ${owner}`];
    if (!input || !owner) return;
    input.value ||= halfTyped.get(id) ?? "";
    halfTyped.delete(id);
    return () => void (input.value && halfTyped.set(id, input.value));
  }, [owner]);
  const send = async (input: HTMLInputElement) => {
    const line = input.value.trim();
    if (!line) return stop?.();
    input.value = "";
    if (!(await add(line))) input.value = input.value ? `${line} ${input.value}` : line;
  };
  return (
    <input
      ref={ref}
      {...rest}
      onBlur={({ currentTarget }) =>
        currentTarget.value || !currentTarget.isConnected || !document.hasFocus() || stop?.()
      }
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) send(event.currentTarget);
        if (event.key === "Escape") stop?.();
      }}
    />
  );
}
