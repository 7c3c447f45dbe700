import "./runs.css";

/** What a run of Claude Code cost, as it reports it. */
export function dollars(cost: number): string {
  return `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`;
}

/** What a run is doing now. */
export function Activity({ text }: { text: string }) {
  return (
    <span class="run-activity">
      <span class="clipped">{text}</span>
    </span>
  );
}
