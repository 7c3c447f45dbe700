"""Calendar days as people write them. Inside Reverie a day is its `YYYY-MM-DD` text."""

import re
from datetime import date, timedelta

from reverie.errors import FormatError

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MOMENT_TOKEN = re.compile(r"\[[^\]]*\]|YYYY|YY|M{1,4}|Do|DD?|dddd?")
_TIME = r"(?:[t ,]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = r"(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})日?" + _TIME
_COMPACT = r"(\d{4})(\d\d)(\d\d)"
_YEAR_LAST = r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4})" + _TIME
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,})\.?"
_NAMED = [
    rf"{_WEEKDAY}{first}[ -]{second},?[ -](?P<year>\d{{4}}){_TIME}"
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]
_WEEKDAY_NUMBERS = {form: n for n, name in enumerate(WEEKDAYS) for form in (name, name[:3])}
_NAMED_OFFSETS = {"yesterday": -1, "today": 0, "tomorrow": 1}


def today() -> str:
    return date.today().isoformat()


def add_days(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def read_day(text: str) -> str:
    """The day that `text` names. A time after it is ignored; a guess is never made."""
    try:
        return date(*_parts(text.strip().strip("[]").lower())).isoformat()
    except ValueError as error:
        raise FormatError(f"“{text}” is not a date; write it as YYYY-MM-DD") from error


def _parts(text: str) -> tuple[int, int, int]:
    if match := re.fullmatch(_YEAR_FIRST, text) or re.fullmatch(_COMPACT, text):
        return int(match[1]), int(match[2]), int(match[3])
    if match := re.fullmatch(_YEAR_LAST, text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if second > 12:
            return year, first, second
        # With dots the day comes first everywhere; with slashes it depends on the country.
        if first > 12 or first == second or match[2] == ".":
            return year, second, first
        raise FormatError(f"“{text}” could be day first or month first; write it as YYYY-MM-DD")
    for pattern in _NAMED:
        if match := re.fullmatch(pattern, text):
            (month,) = (n for n, name in enumerate(MONTHS, 1) if name.startswith(match["month"]))
            return int(match["year"]), month, int(match["day"])
    raise ValueError(text)


def formatted_day(day: str, pattern: str) -> str:
    """`pattern` has Moment's tokens, as Obsidian's settings do: `DD/MM/YYYY`."""
    it = date.fromisoformat(day)
    month, weekday = MONTHS[it.month - 1].title(), WEEKDAYS[it.weekday()].title()
    suffix = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}.get(it.day, "th")
    texts = {"YYYY": day[:4], "YY": day[2:4], "dddd": weekday, "ddd": weekday[:3]}
    texts |= {"MMMM": month, "MMM": month[:3], "MM": day[5:7], "M": str(it.month)}
    texts |= {"DD": day[8:], "D": str(it.day), "Do": f"{it.day}{suffix}"}
    return _MOMENT_TOKEN.sub(lambda token: texts.get(token[0], token[0][1:-1]), pattern)


def read_formatted_day(text: str, pattern: str) -> str:
    """Like `read_day`, but `pattern` settles whether the day or the month comes first."""
    order = [token[0] for token in _MOMENT_TOKEN.findall(pattern) if token[0] in "YMD"]
    numbers = re.findall(r"\d+", text)
    if sorted(order) == ["D", "M", "Y"] and len(numbers) == 3:
        parts = dict(zip(order, numbers, strict=True))
        if len(parts["Y"]) == (4 if "YYYY" in pattern else 2) and len(parts["M"] + parts["D"]) <= 4:
            return read_day(f"{('20' + parts['Y'])[-4:]}-{parts['M']}-{parts['D']}")
    return read_day(text)


def resolve_day(text: str, base: str) -> str:
    """Like `read_day`, but `today`, `tomorrow`, `friday`, `+3d` and `-2w` count from `base`."""
    word = text.strip().lower()
    if word in _NAMED_OFFSETS:
        return add_days(base, _NAMED_OFFSETS[word])
    if word in _WEEKDAY_NUMBERS:  # The next such day, or `base` itself.
        return add_days(base, (_WEEKDAY_NUMBERS[word] - date.fromisoformat(base).weekday()) % 7)
    if match := re.fullmatch(r"([+-]\d{1,4})([dw])", word):
        return add_days(base, int(match[1]) * (7 if match[2] == "w" else 1))
    try:
        return read_day(text)
    except FormatError as error:
        raise FormatError(f"{error.cause}, or as today, tomorrow, friday, +3d or -2w") from error


def resolve_range(text: str, base: str) -> tuple[str, str]:
    """The first and last day of `FROM..TO`, where either end may be left open, or of one day."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    if not dots:
        last = first
    return (
        resolve_day(first, base) if first else date.min.isoformat(),
        resolve_day(last, base) if last else date.max.isoformat(),
    )
