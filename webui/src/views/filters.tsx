import { Ban, X } from "lucide-preact";
import type { Selection } from "../api/types";
import { labelOf, ValueMark } from "../board/marks";
import { options, optionsFor, settings } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { type Item, Menu } from "../ui/Menu";
import { continueWith, opens } from "../ui/Popover";
import { changeView, cleared, FILTER, selectionOf } from "./drafts";

const DATES: Record<string, string> = {
  due: "Due",
  start: "Start",
  created: "Created",
  updated: "Updated",
};
const DUE_WORDS: Record<string, string> = {
  overdue: "Overdue",
  today: "Today",
  risk: "Overdue or within 7 days",
  has: "Has a date",
  none: "No date",
};
const PAST: Record<string, string> = {
  "today..today": "Today",
  "-7d..today": "In the last 7 days",
  "-30d..today": "In the last 30 days",
};
const FUTURE: Record<string, string> = {
  "today..+7d": "In the next 7 days",
  "today..+30d": "In the next 30 days",
};
const RICE_STEPS = [1, 2, 5, 10, 20];

function SelectionMenu({ field }: { field: string }) {
  const known = optionsFor(field);
  const chosen = selectionOf(field);
  const toggle = (value: string, side: 0 | 1) => {
    const next = chosen.map((values) => values.filter((other) => other !== value)) as Selection;
    if (!chosen[side].includes(value)) next[side].push(value);
    changeView({ [FILTER + field]: next });
  };
  const offered = [...(known?.words ?? []), ...(known?.values ?? [])];
  const unused = chosen.flat().filter((value) => !offered.some((it) => it.value === value));
  const items = [...offered, ...unused.map((value) => ({ value, label: value, count: 0 }))].map(
    ({ value, label, count }): Item => ({
      id: value,
      label,
      icon: <ValueMark field={field} value={value} />,
      hint: chosen[1].includes(value) ? "excluded" : count,
      checked: chosen[0].includes(value),
      staysOpen: true,
      run: (event) => toggle(value, event.shiftKey ? 1 : 0),
      extra: (
        <button
          type="button"
          class="button quiet icon small exclude"
          role="menuitemcheckbox"
          tabIndex={-1}
          aria-label={`Exclude ${label}`}
          aria-checked={chosen[1].includes(value)}
          title="Exclude"
          onClick={() => toggle(value, 1)}
        >
          <Ban />
        </button>
      ),
    }),
  );
  return (
    <Menu
      label={known?.label ?? field}
      search={`${known?.label ?? field}…`}
      items={items}
      note="Enter includes. Shift+Enter excludes."
    />
  );
}

function DateMenu({ field }: { field: string }) {
  const range = `${FILTER}${field}Range`;
  const choice = (name: string, value: string, label: string): Item => ({
    label,
    checked: settings.value[name] === value,
    run: () =>
      changeView({ [range]: "", ...(field === "due" && { "filters.due": "all" }), [name]: value }),
  });
  const words = Object.entries(field === "due" ? DUE_WORDS : {});
  const ranges = Object.entries(
    field === "due" ? FUTURE : field === "start" ? { ...PAST, ...FUTURE } : PAST,
  );
  return (
    <Menu
      label={`${DATES[field]} date`}
      search={`${DATES[field]} date…`}
      items={[
        ...words.map((it) => choice("filters.due", ...it)),
        ...ranges.map((it) => choice(range, ...it)),
      ]}
      create={(text) => choice(range, text, `Between ${text}`)}
      note="Or type a range, such as -2w..today or 2030-05-01.."
    />
  );
}

function RiceMenu() {
  const choice = (least: number): Item => ({
    label: `At least ${least}`,
    checked: settings.value["filters.minRice"] === least,
    run: () => changeView({ "filters.minRice": least }),
  });
  return (
    <Menu
      label="RICE score"
      search="RICE score…"
      items={RICE_STEPS.map(choice)}
      create={(text) => choice(Number(text) || 0)}
    />
  );
}

/** The menu that edits one of a view's filter settings. */
function menuFor(name: string) {
  const field = name.slice(FILTER.length).replace(/Range$/, "");
  if (field === "minRice") return () => <RiceMenu />;
  return field in DATES ? () => <DateMenu field={field} /> : () => <SelectionMenu field={field} />;
}

export function FilterMenu() {
  const entries: [string, string][] = [
    ...options.value.map((it): [string, string] => [it.name, it.label]),
    ...Object.entries(DATES).map(([name, label]): [string, string] => [name, `${label} date`]),
    ["minRice", "RICE score"],
  ];
  const items = entries.map(([name, label]) => ({
    id: name,
    label,
    divides: name === "due",
    staysOpen: true,
    run: () => continueWith(menuFor(FILTER + name)),
  }));
  return <Menu label="Filter by" search="Filter by…" items={items} />;
}

function describe(name: string): [subject: string, value: string] {
  const [field, value] = [name.slice(FILTER.length), settings.value[name]];
  if (Array.isArray(value)) {
    const [included, excluded] = value.map((side) =>
      side.map((it) => labelOf(field, it)).join(", "),
    );
    const subject = optionsFor(field)?.label ?? field;
    return [subject, [included, excluded && `not ${excluded}`].filter(Boolean).join(", ")];
  }
  if (field === "minRice") return ["RICE", `at least ${value}`];
  const names = field === "due" ? DUE_WORDS : { ...PAST, ...FUTURE };
  return [DATES[field.replace(/Range$/, "")] ?? field, names[String(value)] ?? String(value)];
}

export function FilterChip({ name }: { name: string }) {
  const [subject, value] = describe(name);
  return (
    <span class="chip">
      <button type="button" class="clipped" title={value} {...opens(menuFor(name))}>
        <span class="muted">{subject}</span> {value}
      </button>
      <IconButton
        small
        label={`Clear the ${subject} filter`}
        icon={<X />}
        onClick={() => changeView(cleared(name))}
      />
    </span>
  );
}
