import type { ComponentChild } from "preact";

interface Props {
  label: string;
  icon: ComponentChild;
  small?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ label, icon, small, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`button quiet icon ${small ? "small" : ""}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon}
    </button>
  );
}
