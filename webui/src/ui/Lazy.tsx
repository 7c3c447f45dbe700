import { useSignal } from "@preact/signals";
import type { Attributes, ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { toast } from "./toasts";

const NOT_LOADED = "This part did not load: Reverie is not answering.";
const loaded = new WeakMap<object, unknown>();

// Any other code that is fetched on demand, such as the editor's, says so too if it does not come.
const loadFailures = new WeakSet<object>();
addEventListener("vite:preloadError", (event) => loadFailures.add(event.payload));
addEventListener("unhandledrejection", (event) => {
  if (!loadFailures.has(event.reason)) return;
  event.preventDefault();
  toast(NOT_LOADED, { failed: true });
});

interface Props<P> {
  /** Must be the same function at each render. */
  load: () => Promise<{ default: ComponentType<P> }>;
  props: P;
}

/** A component whose code is fetched when it is first shown. */
export function Lazy<P>({ load, props }: Props<P>) {
  const outcome = useSignal<{ failed: boolean }>({ failed: false });
  useLayoutEffect(() => {
    if (loaded.has(load)) return;
    load().then(
      (module) => {
        loaded.set(load, module.default);
        outcome.value = { failed: false };
      },
      () => {
        outcome.value = { failed: true };
      },
    );
  }, [load]);
  const { failed } = outcome.value;
  const Component = loaded.get(load) as ComponentType<P> | undefined;
  if (Component) return <Component {...(props as P & Attributes)} />;
  return failed ? <p class="notice danger">{NOT_LOADED}</p> : null;
}
