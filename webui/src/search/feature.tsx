import { Search } from "lucide-preact";
import type { Feature } from "../app/feature";
import { openDialog } from "../ui/Dialog";
import { Palette } from "./Palette";

export const showPalette = (): void => openDialog(() => <Palette />);

export function SearchButton() {
  return (
    <button
      type="button"
      class="button quiet"
      title="Search, or run a command (Ctrl K)"
      onClick={showPalette}
    >
      <Search />
      Find
    </button>
  );
}

export default {
  onKey: (event) =>
    (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "k" ? showPalette : undefined,
} satisfies Feature;
