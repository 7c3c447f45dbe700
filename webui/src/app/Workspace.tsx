import { computed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { board, failure, sync } from "../board/store";
import { Lazy } from "../ui/Lazy";
import { inOrder } from "./features";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { Opening } from "./Opening";
import { Rail } from "./Rail";
import { openPanel, route } from "./route";
import { isPartial, progress } from "./session";

const isLoaded = computed(() => board.value !== null);

function Indexing() {
  const [done, total] = progress.value ?? [];
  if (failure.value || !total) return <Opening failure={failure.value} retry={sync} />;
  return (
    <div class="empty" role="status">
      <h2>Reading the vault…</h2>
      <progress value={done} max={total} />
      <p>
        {done?.toLocaleString()} of {total.toLocaleString()} files. Next time only changed ones are
        read.
      </p>
    </div>
  );
}

function StillReading() {
  const [done, total] = progress.value ?? [];
  return (
    <div class="notice">
      <p role="status">
        Still reading the vault.{" "}
        <span class="muted">Cards, counts and backlinks are those of the newest files so far.</span>
      </p>
      <progress aria-label="Files read" value={done} max={total} />
    </div>
  );
}

function closePanel(): void {
  openPanel.value = null;
}

/** An open vault: the header, the rail, one page and perhaps a panel. */
export function Workspace() {
  const pages = inOrder((feature) => feature.pages);
  const page = pages.find(({ name }) => name === route.value.page) ?? pages[0];
  const panel = inOrder((feature) => feature.panels).find(({ name }) => name === openPanel.value);
  const isOpen = isLoaded.value && page && (page.opensEarly || !isPartial.value);
  // A quick start shows the frame and the first cards at once.
  const hasShown = useRef(false);
  hasShown.current ||= isLoaded.value || !!failure.value || !!progress.value;
  return (
    <div class={`frame ${hasShown.current ? "" : "appears-late"}`}>
      <Header page={page} />
      <Notices />
      {isOpen && isPartial.value && <StillReading />}
      <div class="workspace">
        <Rail />
        {isOpen ? (
          <Lazy key={page.name} load={page.load} props={{ params: route.value.params }} />
        ) : (
          <Indexing />
        )}
        {panel && <Lazy key={panel.name} load={panel.load} props={{ close: closePanel }} />}
      </div>
    </div>
  );
}
