import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { refusal } from "../ui/toasts";
import { call, onNews, revision } from "./client";
import type { Calls } from "./types";

interface Asked<Reply> {
  /** The last reply, which stays until the next has come. */
  reply: Reply | undefined;
  error: string | undefined;
  /** Resolves once a reply that was asked for after now is shown, or none is wanted any more. */
  reload: () => Promise<void>;
}

/**
 * The reply to a reading call, asked again whenever the request or an indexed file changes.
 * `alsoFor` picks the other paths that it depends on.
 */
export function useCall<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]["request"],
  alsoFor?: (path: string) => boolean,
): Asked<Calls[Name]["reply"]> {
  const state = useSignal<{ reply?: Calls[Name]["reply"]; error?: string }>({});
  const reloads = useSignal(0);
  const waiting = useRef<(() => void)[] | null>([]);
  const reload = () =>
    new Promise<void>((resolve) => {
      if (!waiting.current) return resolve();
      waiting.current.push(resolve);
      reloads.value++;
    });
  useLayoutEffect(
    () => () => {
      for (const resolve of waiting.current ?? []) resolve();
      waiting.current = null;
    },
    [],
  );
  useLayoutEffect(() => {
    let isWanted = true;
    const answered = waiting.current?.length;
    call(name, request)
      .then(
        (reply) => ({ reply }),
        (cause) => ({ error: refusal(cause) }),
      )
      .then((next) => {
        if (!isWanted) return;
        state.value = next;
        for (const resolve of waiting.current?.splice(0, answered) ?? []) resolve();
      });
    return () => {
      isWanted = false;
    };
  }, [name, JSON.stringify(request), revision.value, reloads.value]);
  useEffect(
    () =>
      alsoFor &&
      onNews<string[] | null>("files", (paths) => (paths?.some(alsoFor) ?? true) && reload()),
    [],
  );
  return { reply: state.value.reply, error: state.value.error, reload };
}
