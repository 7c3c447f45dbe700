import { useChoice } from "./useChoice";

interface Props {
  checked: boolean;
  label?: string;
  save: (checked: boolean) => Promise<unknown>;
}

/** A switch that is saved as it is flipped. */
export function Checkbox({ checked, label, save }: Props) {
  const [shown, choose] = useChoice(checked, save);
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={shown}
      onChange={(event) => choose(event.currentTarget.checked)}
    />
  );
}
