import { useSignal } from "@preact/signals";
import { attempt } from "./toasts";

/** A stored value that shows a new choice at once. `save` resolves when `stored` has followed. */
export function useChoice<T>(stored: T, save: (value: T) => Promise<unknown>) {
  const chosen = useSignal<{ value: T } | null>(null);
  const choose = async (value: T) => {
    const choice = { value };
    chosen.value = choice;
    await attempt(() => save(value));
    if (chosen.peek() === choice) chosen.value = null;
  };
  return [chosen.value ? chosen.value.value : stored, choose] as const;
}
