import "./sheet.css";
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  summary?: ComponentChildren;
  actions?: ComponentChildren;
  narrow?: boolean;
  children?: ComponentChildren;
}

/** A scrolling page with a title. Its parts are usually `section.box`, each with an `h3`. */
export function Sheet({ title, summary, actions, narrow, children }: Props) {
  return (
    <main class="sheet">
      <div class={narrow ? "narrow" : ""}>
        <header>
          <div>
            <h2>{title}</h2>
            {summary && <p class="muted">{summary}</p>}
          </div>
          {actions}
        </header>
        {children}
      </div>
    </main>
  );
}
