import { useEffect, useLayoutEffect } from "preact/hooks";
import { onNews } from "../api/client";

const LOOK_AGAIN_MS = 1500;

export const inCouncil = (path: string): boolean => /(^|\/)council(\/|$)/.test(path);

/** Reload as debates move on. One that another program runs sends no news, so it is looked at. */
export function useProgress(reload: () => void, isRunning: boolean): void {
  useLayoutEffect(() => onNews("council", reload), []);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(reload, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
}
