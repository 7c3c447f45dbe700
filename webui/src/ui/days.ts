// A day is its YYYY-MM-DD text. Arithmetic is in UTC, where every day has the same length.
const DAY_MS = 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

export function formatDay(day: string, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat("en", { ...options, timeZone: "UTC" });
  formats.set(key, format);
  return format.format(Date.parse(day));
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

export function monthStart(day: string, monthsLater = 0): string {
  const date = new Date(`${day.slice(0, 8)}01`);
  date.setUTCMonth(date.getUTCMonth() + monthsLater);
  return date.toISOString().slice(0, 10);
}

export function mondayOf(day: string): string {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}

/** Six whole weeks that cover the month. */
export function monthGrid(day: string): string[] {
  const first = mondayOf(monthStart(day));
  return Array.from({ length: 42 }, (_, offset) => addDays(first, offset));
}

/** As many whole weeks as the month touches. */
export function weeksOf(month: string): string[] {
  return monthGrid(month).filter((day) => mondayOf(day) < monthStart(month, 1));
}

// Spelled out, because the first use of Intl takes longer than drawing the whole board.
const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
export const WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split(" ");

export const monthName = (day: string): string =>
  `${MONTHS[Number(day.slice(5, 7)) - 1]} ${day.slice(0, 4)}`;

const monthAndDate = (day: string) => `${monthName(day).slice(0, 3)} ${Number(day.slice(8))}`;

export const plainDay = (day: string): string => `${monthAndDate(day)}, ${day.slice(0, 4)}`;

export const longDay = (day: string): string =>
  `${WEEKDAYS[daysBetween(mondayOf(day), day)]}, ${plainDay(day)}`;

export function shortDay(day: string, today: string): string {
  const near = ["Yesterday", "Today", "Tomorrow"][daysBetween(today, day) + 1];
  return near ?? (day.slice(0, 4) === today.slice(0, 4) ? monthAndDate(day) : plainDay(day));
}
