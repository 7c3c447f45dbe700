// biome-ignore-all lint/a11y/useSemanticElements: a CSS grid cannot be made of table elements
// biome-ignore-all lint/a11y/useFocusableInteractive: the arrow keys move one tab stop
import "./list.css";
import { computed, signal } from "@preact/signals";
import { ArrowDown, ArrowUp, Pencil } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Grid, Task } from "../../api/types";
import { FieldButton } from "../../task/FieldButton";
import { IconButton } from "../../ui/IconButton";
import { changeView, sortedBy } from "../../views/drafts";
import { editTask } from "../actions";
import { type CardProps, Progress, SourceMark } from "../Card";
import { focusCard, useStage } from "../cursor";
import { cardProps } from "../interactions";
import { STEPS } from "../keys";
import {
  clearSelection,
  selectAll,
  selected,
  selectUpTo,
  targetsOf,
  toggleSelected,
} from "../selection";
import { type Place, sameCell, stepInList } from "../stage";
import { activeTab, customFields, settings, shows, writtenTitle } from "../store";
import { Sections } from "./Sections";

interface Column {
  field: string;
  label: string;
  width: number;
  /** The card property that shows it. Without one it always shows. */
  shownBy?: string;
  sort?: string;
}

const COLUMNS: Column[] = [
  { field: "status", label: "Status", width: 116 },
  { field: "priority", label: "Priority", width: 96, shownBy: "priority", sort: "priority" },
  { field: "urgency", label: "Urgency", width: 96, shownBy: "urgency", sort: "urgency" },
  { field: "assignee", label: "Assignees", width: 124, shownBy: "assignee" },
  { field: "due", label: "Due", width: 108, shownBy: "due", sort: "due" },
  { field: "tags", label: "Tags", width: 160, shownBy: "tags" },
  { field: "version", label: "Version", width: 100, shownBy: "version" },
  { field: "rice", label: "RICE", width: 70, shownBy: "rice", sort: "rice" },
  { field: "feature", label: "Feature", width: 140, shownBy: "feature" },
];
const TICK_WIDTH = 34;
const LEAST_TITLE_WIDTH = 260;

const columns = computed((): Column[] => [
  ...COLUMNS.filter(({ shownBy }) => !shownBy || shows.value[shownBy]),
  ...(shows.value.custom ? customFields.value : []).map(({ name, label }) => ({
    field: name,
    label,
    width: 116,
  })),
]);
const renaming = signal<Place | null>(null);

function TitleInput({ task, place }: { task: Task; place: Place }) {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => ref.current?.select(), []);
  const finish = (text: string) => {
    if (!renaming.value) return;
    renaming.value = null;
    if (text.trim() && text !== writtenTitle(task)) editTask(task.key, { title: text });
  };
  return (
    <input
      ref={ref}
      class="input"
      aria-label="Title"
      defaultValue={writtenTitle(task)}
      onClick={(event) => event.stopPropagation()}
      onBlur={(event) => finish(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
        event.preventDefault();
        finish(event.key === "Enter" ? event.currentTarget.value : "");
        focusCard(place);
      }}
    />
  );
}

function Title({ task, place }: { task: Task; place: Place }) {
  const rename = (event: Event) => {
    event.stopPropagation();
    renaming.value = place;
  };
  return (
    <>
      <span class="clipped list-name" dir="auto" title={task.title}>
        {task.title}
      </span>
      <Progress task={task} />
      <SourceMark task={task} />
      <span class="clipped muted spacer">{shows.value.description && task.description}</span>
      <IconButton
        small
        label="Rename"
        icon={<Pencil />}
        onClick={rename}
        {...{ tabIndex: -1, "data-part": "title" }}
      />
    </>
  );
}

function Row({ task, place, isTabStop }: CardProps) {
  const isRenaming = renaming.value?.key === task.key && sameCell(renaming.value, place);
  const isSelected = selected.value.has(task.key);
  return (
    <div
      role="row"
      class="section-row list-row"
      aria-label={task.title}
      aria-selected={isSelected}
      {...cardProps(place, isTabStop)}
      draggable={!isRenaming}
    >
      <div role="gridcell" class="list-tick">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label="Select"
          checked={isSelected}
          onClick={(event) => {
            event.stopPropagation();
            (event.shiftKey ? selectUpTo : toggleSelected)(place);
          }}
        />
      </div>
      <div
        role="gridcell"
        class="list-title"
        onDblClick={() => {
          renaming.value = place;
        }}
      >
        {isRenaming ? (
          <TitleInput task={task} place={place} />
        ) : (
          <Title task={task} place={place} />
        )}
      </div>
      {columns.value.map(({ field, label }) => (
        <div key={field} role="gridcell">
          <FieldButton inTable task={task} field={field} label={label} targets={targetsOf} />
        </div>
      ))}
    </div>
  );
}

function Heading({ label, sort }: Pick<Column, "label" | "sort">) {
  const isSorted = sort !== undefined && settings.value.sortBy === sort;
  const ascends = settings.value.sortDir === "asc";
  const change = () =>
    changeView(isSorted ? { sortDir: ascends ? "desc" : "asc" } : sortedBy(sort ?? ""));
  return (
    <div
      role="columnheader"
      aria-sort={isSorted ? (ascends ? "ascending" : "descending") : undefined}
    >
      {sort ? (
        <button type="button" class="row" title={`Sort by ${label}`} onClick={change}>
          {label}
          {isSorted && (ascends ? <ArrowUp /> : <ArrowDown />)}
        </button>
      ) : (
        <span class="clipped">{label}</span>
      )}
    </div>
  );
}

/** Left and right walk along the row's fields. */
function onKey(event: KeyboardEvent, place: Place): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return false;
  const [across] = STEPS[event.key] ?? [];
  const row = event.currentTarget as HTMLElement;
  if (across) {
    const stops = [row, ...row.querySelectorAll<HTMLElement>("[data-part]")];
    stops[stops.indexOf(event.target as HTMLElement) + across]?.focus();
  } else if (event.key === "F2" || event.key === "e") renaming.value = place;
  else return false;
  return true;
}

export default function List({ grid }: { grid: Grid }) {
  useStage({ grid, step: stepInList, isOrderable: true, onKey });
  const widths = columns.value.map(({ width }) => width);
  const tracks = columns.value.map(({ field, width }) =>
    field === "tags" ? `minmax(${width}px, 1fr)` : `${width}px`,
  );
  const style = {
    "--widths": `${TICK_WIDTH}px minmax(0, 3fr) ${tracks.join(" ")}`,
    minWidth: `${widths.reduce((sum, width) => sum + width, TICK_WIDTH + LEAST_TITLE_WIDTH)}px`,
  };
  const count = selected.value.size;
  return (
    <div class="sections list">
      <div role="grid" aria-label="Tasks" aria-multiselectable style={style}>
        <div role="row" class="sections-head list-row">
          <div role="columnheader" class="list-tick">
            <input
              type="checkbox"
              aria-label="Select all"
              checked={count > 0}
              indeterminate={count > 0 && count < (activeTab.value?.count ?? 0)}
              onChange={count ? clearSelection : selectAll}
            />
          </div>
          <Heading label="Title" sort="name" />
          {columns.value.map((column) => (
            <Heading key={column.field} {...column} />
          ))}
        </div>
        <Sections grid={grid} row={Row} span={widths.length + 2} />
      </div>
    </div>
  );
}
