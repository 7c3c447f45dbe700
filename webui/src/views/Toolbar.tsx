import { ListFilter, Plus, Search, SlidersHorizontal } from "lucide-preact";
import type { View } from "../api/types";
import { LAYOUTS, layoutNamed } from "../board/layouts";
import { startAdding } from "../board/QuickAdd";
import { activeTab, settings } from "../board/store";
import { Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { Display } from "./Display";
import { activeFilters, changeView, discard, hasUnsaved } from "./drafts";
import { FilterChip, FilterMenu } from "./filters";
import { newView, resetView, saveView } from "./saving";

function SaveButtons({ view }: { view: View }) {
  const button = (label: string, style: string, onClick: () => void) => (
    <button type="button" class={`button ${style}`} onClick={onClick}>
      {label}
    </button>
  );
  if (!hasUnsaved(view.id)) {
    return view.overridden.length
      ? button("Reset to the team’s", "quiet", () => resetView(view))
      : null;
  }
  return (
    <>
      {button("Discard", "quiet", () => discard(view.id))}
      {button("Save as new…", "quiet", () => newView(view))}
      {button("Save for me", "", () => saveView(view, "personal"))}
      {button("Save for everyone", "", () => saveView(view, "shared"))}
    </>
  );
}

function SearchBox() {
  return (
    <label class="search">
      <Search />
      <input
        type="search"
        aria-label="Search tasks"
        placeholder="Search tasks"
        value={String(settings.value.search ?? "")}
        onInput={(event) => changeView({ search: event.currentTarget.value })}
        onKeyDown={(event) => {
          if (event.key === "Escape" && !event.currentTarget.value) event.currentTarget.blur();
          if (event.key !== "ArrowDown") return;
          event.preventDefault();
          document.querySelector<HTMLElement>("[data-task]")?.focus();
        }}
      />
    </label>
  );
}

function LayoutButton() {
  const shown = layoutNamed(settings.value.layout);
  const items = Object.entries(LAYOUTS).map(([layout, it]) => ({
    label: it.label,
    icon: it.icon,
    checked: it === shown,
    run: () => changeView({ layout }),
  }));
  return (
    <button
      type="button"
      class="button quiet layout-button"
      title="Layout"
      aria-label={`Layout: ${shown.label}`}
      {...opens(() => <Menu label="Layouts" search="Layout…" items={items} />)}
    >
      {shown.icon}
      <span class="toolbar-label">{shown.label}</span>
    </button>
  );
}

export function Toolbar() {
  const view = activeTab.value?.view;
  return (
    <div class="toolbar">
      <div class="toolbar-filters">
        <SearchBox />
        <button
          type="button"
          class="button quiet filter-button"
          title="Filter"
          {...opens(() => <FilterMenu />)}
        >
          <ListFilter />
          <span class="toolbar-label">Filter</span>
        </button>
        <LayoutButton />
        <button type="button" class="button quiet" title="Display" {...opens(() => <Display />)}>
          <SlidersHorizontal />
          <span class="toolbar-label">Display</span>
        </button>
        {activeFilters.value.map((name) => (
          <FilterChip key={name} name={name} />
        ))}
      </div>
      <div class="row">
        {view && <SaveButtons view={view} />}
        <button type="button" class="button primary" onClick={startAdding}>
          <Plus />
          New task
        </button>
      </div>
    </div>
  );
}
