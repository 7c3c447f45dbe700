import "./board.css";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Board } from "../api/types";
import { isPartial } from "../app/session";
import { TaskPanel } from "../task/TaskPanel";
import { Lazy } from "../ui/Lazy";
import { clearFilters, hasFilters } from "../views/drafts";
import { Toolbar } from "../views/Toolbar";
import { Columns } from "./Columns";
import { cursor } from "./cursor";
import { layoutNamed } from "./layouts";
import { adding, QuickAdd, startAdding } from "./QuickAdd";
import { SelectionBar } from "./SelectionBar";
import { clearSelection } from "./selection";
import { allTasks, board, grid, openTask } from "./store";

function Nothing() {
  const isFiltered = hasFilters.value;
  const isMatrix = grid.value?.layout === "eisenhower" && allTasks().length > 0;
  return (
    <div class="empty">
      <h2>
        {isFiltered ? "No task fits this view" : isMatrix ? "No task is open" : "No tasks yet"}
      </h2>
      <p>
        {isFiltered
          ? "Loosen the filters, or add a task: it starts with this view’s values."
          : isMatrix
            ? "This layout leaves out completed tasks."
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
  const arranged = grid.value ?? shown.grid;
  const { load } = layoutNamed(arranged.layout);
  useLayoutEffect(() => {
    cursor.value = adding.value = null;
  }, [shown.active, arranged.layout]);
  useLayoutEffect(() => clearSelection, [shown.active]);
  // So that the first visit to another tab does not wait for its code.
  useEffect(() => {
    for (const { view } of shown.tabs)
      layoutNamed(view.settings.layout)
        .load?.()
        .catch(() => {});
  }, [shown.tabs.length]);
  const hasCells = arranged.cells[0]?.length;
  if (!tab?.count && !(adding.value && hasCells))
    return shown.is_gone || (isPartial.value && !adding.value) ? (
      <div class="empty" />
    ) : (
      <Nothing />
    );
  const key = `${shown.active} ${arranged.layout}`;
  return load ? (
    <Lazy key={key} load={load} props={{ grid: arranged }} />
  ) : (
    <Columns key={key} grid={arranged} />
  );
}

export function BoardPage() {
  const shown = board.value;
  if (!shown) return null;
  return (
    <main class="board">
      <Toolbar />
      <div class="board-body">
        <div class="board-stage">
          <Tasks shown={shown} />
          <SelectionBar />
        </div>
        {openTask.value && <TaskPanel key={openTask.value} taskKey={openTask.value} />}
      </div>
    </main>
  );
}
