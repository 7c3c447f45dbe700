import { useSignal } from "@preact/signals";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { addDays, formatDay, monthGrid, monthStart } from "./days";
import { IconButton } from "./IconButton";
import { closePopover } from "./Popover";

interface Props {
  value: string | null;
  today: string;
  /** Gets a day, null, or whatever was typed: the backend reads dates. */
  onPick: (day: string | null) => void;
}

export function DayPicker({ value, today, onPick }: Props) {
  const month = useSignal(monthStart(value ?? today));
  const days = monthGrid(month.value);
  const pick = (day: string | null) => {
    closePopover();
    onPick(day);
  };
  const turn = (months: number) => () => {
    month.value = monthStart(month.value, months);
  };
  const presets = { Today: today, "In a week": addDays(today, 7), Clear: null };
  return (
    <div class="form">
      <input
        class="input"
        aria-label="Date"
        placeholder="friday, +3d, 2030-05-17"
        onKeyDown={(event) => {
          const text = event.currentTarget.value.trim();
          if (event.key !== "Enter" || !text) return;
          event.preventDefault();
          pick(text);
        }}
      />
      <div class="row">
        <b class="spacer">{formatDay(month.value, { month: "long", year: "numeric" })}</b>
        <IconButton small label="Previous month" icon={<ChevronLeft />} onClick={turn(-1)} />
        <IconButton small label="Next month" icon={<ChevronRight />} onClick={turn(1)} />
      </div>
      <div class="month">
        {days.slice(0, 7).map((day) => (
          <span key={day} class="muted">
            {formatDay(day, { weekday: "narrow" })}
          </span>
        ))}
        {days.map((day) => (
          <button
            key={day}
            type="button"
            tabIndex={-1}
            class={monthStart(day) === month.value ? "" : "muted"}
            aria-label={day}
            aria-pressed={day === value}
            aria-current={day === today ? "date" : undefined}
            onClick={() => pick(day)}
          >
            {Number(day.slice(8))}
          </button>
        ))}
      </div>
      <div class="row">
        {Object.entries(presets).map(([label, day]) => (
          <button key={label} type="button" class="button small spacer" onClick={() => pick(day)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
