import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { call, revision } from "../api/client";
import type { ShownNote } from "../api/types";
import { type Draft, draftFor } from "./draft";

export type NoteDraft = Draft<ShownNote>;

/** The note at `path`, kept current. Until it has come this is the one before, so nothing blinks. */
export function useNote(path: string): NoteDraft {
  const wanted = useMemo(
    () =>
      draftFor({
        key: `note ${path}`,
        path,
        read: () => call("notes/show", { path }),
        save: (edit) => call("notes/save", { path, edit }),
      }),
    [path],
  );
  useLayoutEffect(() => {
    wanted.load();
  }, [wanted, revision.value]);
  const shown = useRef(wanted);
  if (wanted.rendered.value || wanted.error.value) shown.current = wanted;
  return shown.current;
}
