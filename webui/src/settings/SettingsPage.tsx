import type { Params } from "../app/feature";
import { inOrder } from "../app/features";
import { Lazy } from "../ui/Lazy";
import { Sheet } from "../ui/Sheet";

export default function SettingsPage({ params }: { params: Params }) {
  // The one asked for goes first. Scrolled to, it would drift away as those above it load.
  const sections = inOrder((feature) => feature.settings).sort(
    (a, b) => Number(b.title === params.section) - Number(a.title === params.section),
  );
  return (
    <Sheet title="Settings" summary="Each change is saved as you make it." narrow>
      {sections.map(({ title, load }) => (
        <section key={title} class="box" aria-label={title}>
          <h3>{title}</h3>
          <Lazy load={load} props={{}} />
        </section>
      ))}
    </Sheet>
  );
}
