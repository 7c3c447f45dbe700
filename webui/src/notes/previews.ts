const SHOW_AFTER_MS = 450;

/** Preview a link in `box` when the pointer or the focus rests on it. Returns the way to stop. */
export function previewLinks(box: HTMLElement): () => void {
  if (box.closest(".note-preview")) return () => {};
  let timer: number | undefined;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const cancel = () => clearTimeout(timer);
  const begin = ({ target }: Event) => {
    const link = (target as Element).closest<HTMLElement>(".note-link:not(.unresolved)");
    cancel();
    if (!link) return;
    timer = setTimeout(async () => (await import("./Preview")).showPreview(link), SHOW_AFTER_MS);
  };
  for (const name of ["pointerover", "focusin"]) box.addEventListener(name, begin, options);
  for (const name of ["pointerleave", "click"]) box.addEventListener(name, cancel, options);
  return () => {
    cancel();
    listening.abort();
  };
}
