import type { ComponentChild, ComponentType } from "preact";

export type Params = Record<string, string | undefined>;
type Lazy<Props> = () => Promise<{ default: ComponentType<Props> }>;

export interface Page {
  name: string;
  label: string;
  icon: ComponentChild;
  /** Its place in the rail. From 100 on it stands at the foot. */
  order: number;
  /** It opens before a very large vault has been read to the end. */
  opensEarly?: boolean;
  load: Lazy<{ params: Params }>;
}

/** A panel beside whichever page is open. */
export interface Panel extends Omit<Page, "load"> {
  load: Lazy<{ close: () => void }>;
}

export interface Command {
  label: string;
  icon?: ComponentChild;
  keys?: string;
  run: () => void;
}

/**
 * What a folder adds to the app, as the default export of its `feature.tsx`. Those files load at
 * launch, so each imports the rest of its folder lazily.
 */
export interface Feature {
  pages?: Page[];
  panels?: Panel[];
  settings?: { title: string; order: number; load: Lazy<Record<string, never>> }[];
  /** For the palette, asked each time that it opens. */
  commands?: () => Command[];
  /** What to do for a key that nothing else has taken. */
  onKey?: (event: KeyboardEvent) => (() => void) | undefined;
  /** For the help sheet, by heading. */
  keys?: Record<string, [keys: string, effect: string][]>;
}
