import { ArrowLeft, ArrowRight, PanelLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/IconButton";
import { showsSidebar } from "./state";

export function Bar({ place, children }: { place: string; children?: ComponentChildren }) {
  return (
    <header class="notes-bar row">
      <IconButton
        label={showsSidebar.value ? "Hide files" : "Show files"}
        icon={<PanelLeft />}
        onClick={() => {
          showsSidebar.value = !showsSidebar.value;
        }}
      />
      <IconButton label="Back" icon={<ArrowLeft />} onClick={() => history.back()} />
      <IconButton label="Forward" icon={<ArrowRight />} onClick={() => history.forward()} />
      <span class="spacer clipped muted" title={place}>
        {place.replaceAll("/", " / ")}
      </span>
      {children}
    </header>
  );
}
