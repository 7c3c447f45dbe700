import { Search } from "lucide-preact";
import type { Feature } from "../app/feature";
import { openDialog } from "../ui/Dialog";
import { Palette } from "./Palette";

const showPalette = (): void => openDialog(() => <Palette />);

export function SearchButton({ wide }: { wide: boolean }) {
  return (
    <button
      type="button"
      class={wide ? "button find-box" : "button quiet"}
      title="Search, or run a command (Ctrl K)"
      onClick={showPalette}
    >
      <Search />
      {wide ? (
        <>
          <span class="spacer">Find a note, a task or a command</span>
          <kbd>Ctrl K</kbd>
        </>
      ) : (
        "Find"
      )}
    </button>
  );
}

export default {
  onKey: (event) =>
    (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "k" ? showPalette : undefined,
} satisfies Feature;
