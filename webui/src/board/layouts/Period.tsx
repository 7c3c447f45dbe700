import "./period.css";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../ui/IconButton";

interface Props {
  title: string;
  /** Gets -1 for earlier, 1 for later, and 0 for today. */
  turn: (direction: number) => void;
  children?: ComponentChildren;
}

/** The bar above a layout that shows a stretch of time. */
export function Period({ title, turn, children }: Props) {
  return (
    <header class="period">
      <button type="button" class="button small" onClick={() => turn(0)}>
        Today
      </button>
      <IconButton small label="Earlier" icon={<ChevronLeft />} onClick={() => turn(-1)} />
      <IconButton small label="Later" icon={<ChevronRight />} onClick={() => turn(1)} />
      <h2 class="clipped spacer" aria-live="polite">
        {title}
      </h2>
      {children}
    </header>
  );
}

export const PAGE_KEYS: Record<string, number> = { PageUp: -1, PageDown: 1 };
