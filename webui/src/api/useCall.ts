import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { refusal } from "../ui/toasts";
import { call, onNews, revision } from "./client";
import type { Calls } from "./types";

interface Asked<Reply> {
  /** The last reply, which stays until the next has come. */
  reply: Reply | undefined;
  error: string | undefined;
  reload: () => void;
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
  const reload = () => {
    reloads.value++;
  };
  useLayoutEffect(() => {
    let isWanted = true;
    call(name, request)
      .then(
        (reply) => ({ reply }),
        (cause) => ({ error: refusal(cause) }),
      )
      .then((next) => {
        if (isWanted) state.value = next;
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
