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

// Spelled out, because the first use of Intl takes longer than drawing the whole board.
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function shortDay(day: string, today: string): string {
  const near = ["Yesterday", "Today", "Tomorrow"][daysBetween(today, day) + 1];
  const [year, month, date] = day.split("-").map(Number);
  const suffix = day.slice(0, 4) === today.slice(0, 4) ? "" : `, ${year}`;
  return near ?? `${MONTHS[(month ?? 1) - 1]} ${date}${suffix}`;
}
