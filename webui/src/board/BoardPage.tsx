import "./board.css";
import { useLayoutEffect } from "preact/hooks";
import type { Board } from "../api/types";
import { TaskPanel } from "../task/TaskPanel";
import { clearFilters, hasFilters } from "../views/drafts";
import { Toolbar } from "../views/Toolbar";
import { cursor, followFocus } from "./cursor";
import { layoutNamed } from "./layouts";
import { adding, QuickAdd, startAdding } from "./QuickAdd";
import { board, drafts, grid, openTask } from "./store";

function Nothing() {
  const isFiltered = hasFilters.value;
  return (
    <div class="empty">
      <h2>{isFiltered ? "No task fits this view" : "No tasks yet"}</h2>
      <p>
        {isFiltered
          ? "Loosen the filters, or add a task: it starts with this view’s values."
          : "Each task is a Markdown file in this folder, for you, your team and your editor alike."}
      </p>
      <div class="row">
        {isFiltered && (
          <button type="button" class="button" onClick={clearFilters}>
            Clear filters
          </button>
        )}
        <button type="button" class="button primary" onClick={startAdding}>
          Add a task
        </button>
      </div>
      {adding.value && <QuickAdd cell={null} />}
    </div>
  );
}

function Tasks({ shown }: { shown: Board }) {
  const tab = shown.tabs.find(({ view }) => view.id === shown.active);
  const Layout = layoutNamed(
    drafts.value[shown.active]?.layout ?? tab?.view.settings.layout,
  ).component;
  const arranged = grid.value ?? shown.grid;
  useLayoutEffect(followFocus, [arranged]);
  useLayoutEffect(() => {
    cursor.value = adding.value = null;
  }, [shown.active]);
  const hasCells = arranged.cells[0]?.length;
  if (!tab?.count && !(adding.value && hasCells))
    return shown.is_gone ? <div class="empty" /> : <Nothing />;
  return <Layout key={shown.active} grid={arranged} />;
}

export function BoardPage() {
  const shown = board.value;
  if (!shown) return null;
  return (
    <main class="board">
      <Toolbar />
      <div class="board-body">
        <Tasks shown={shown} />
        {openTask.value && <TaskPanel key={openTask.value} taskKey={openTask.value} />}
      </div>
    </main>
  );
}
