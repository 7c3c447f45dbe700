import type { Page, Panel } from "./feature";
import { inOrder } from "./features";
import { go, openPanel, route } from "./route";

const FOOT = 100;

export function togglePanel(name: string): void {
  openPanel.value = openPanel.value === name ? null : name;
}

export function Rail() {
  const panels = inOrder((feature) => feature.panels);
  const stops = inOrder<Page | Panel>((it) => [...(it.pages ?? []), ...(it.panels ?? [])]);
  const button = ({ name, label, icon }: Page | Panel) => (
    <button
      key={name}
      type="button"
      {...(panels.some((panel) => panel.name === name)
        ? { "aria-pressed": openPanel.value === name, onClick: () => togglePanel(name) }
        : { "aria-current": route.value.page === name && "page", onClick: () => go(name) })}
    >
      {icon}
      {label}
    </button>
  );
  return (
    <nav class="rail" aria-label="Pages">
      {stops.filter((stop) => stop.order < FOOT).map(button)}
      <span class="spacer" />
      {stops.filter((stop) => stop.order >= FOOT).map(button)}
    </nav>
  );
}
