/** A moment in the user's own zone, or the text as it is if it names none. */
export function When({ at }: { at: string | null }) {
  const moment = new Date(at ?? "");
  const shown = Number.isNaN(moment.getTime())
    ? at
    : moment.toLocaleString(undefined, {
        month: "short",
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
      });
  return <time dateTime={at ?? undefined}>{shown}</time>;
}
