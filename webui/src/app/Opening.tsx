interface Props {
  failure: string | null;
  retry: () => void;
}

/** Stands where a page will be. A wait shows only once it is long enough to notice. */
export function Opening({ failure, retry }: Props) {
  return failure ? (
    <div key="failed" class="empty" role="alert">
      <h2>The vault did not open</h2>
      <p>{failure}</p>
      <button type="button" class="button primary" onClick={retry}>
        Try again
      </button>
    </div>
  ) : (
    <div key="waiting" class="empty appears-late" role="status">
      <h2>Opening the vault…</h2>
      <progress aria-label="Opening" />
    </div>
  );
}
