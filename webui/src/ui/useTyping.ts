import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { unsavedWork } from "./unsavedWork";

/**
 * What is typed over a stored text, or null. It stays until `save` resolves to true, and is also
 * saved when its field or the window goes.
 */
export function useTyping(stored: string, save: (text: string) => Promise<boolean>) {
  const typed = useSignal<string | null>(null);
  const sent = useRef<string | null>(null);
  const commit = useRef(async () => {});
  commit.current = async () => {
    const text = typed.peek();
    if (text === null || text === sent.current) return;
    // With a save under way, the stored text is about to be another.
    const isStored = text === stored && sent.current === null;
    sent.current = text;
    const isSaved = isStored || (await save(text));
    if (sent.current !== text) return;
    sent.current = null;
    if (isSaved && typed.peek() === text) typed.value = null;
  };
  useLayoutEffect(() => {
    const flush = () => commit.current();
    unsavedWork.add(flush);
    return () => {
      unsavedWork.delete(flush);
      flush();
    };
  }, []);
  return { typed, commit: () => commit.current() };
}
