import { inOrder } from "../app/features";
import { Lazy } from "../ui/Lazy";
import { Sheet } from "../ui/Sheet";

export default function SettingsPage() {
  return (
    <Sheet title="Settings" summary="Each change is saved as you make it." narrow>
      {inOrder((feature) => feature.settings).map(({ title, load }) => (
        <section key={title} class="box" aria-label={title}>
          <h3>{title}</h3>
          <Lazy load={load} props={{}} />
        </section>
      ))}
    </Sheet>
  );
}
