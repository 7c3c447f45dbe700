"""The next day of a repeating task, from the Tasks plugin's words or from an RRULE."""

import re
from collections.abc import Collection, Sequence
from datetime import date, datetime

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from reverie.errors import FormatError
from reverie.formats.dates import MONTHS, WEEKDAYS

WHEN_DONE = "when done"
_FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_WORDS = re.compile(
    r"every(?: (?P<count>[1-9]\d{0,3}|other))?(?: (?P<unit>day|week|month|year)s?\b)?(?P<rest>.*)"
)


def _unknown(rule: str) -> FormatError:
    return FormatError(
        f"Reverie cannot tell when “{rule}” comes round next; complete it in Obsidian"
    )


def _named(word: str, names: list[str]) -> int | None:
    fitting = (n for n, name in enumerate(names) if len(word) > 2 and f"{name}s".startswith(word))
    return next(fitting, None)


def next_by_words(rule: str, day: str) -> str:
    """For `every 2 weeks on Monday`, `every month on the last Friday` and the like."""
    match = _WORDS.fullmatch(" ".join(rule.lower().replace(WHEN_DONE, "").split()))
    if not match or not (match["unit"] or match["rest"]):
        raise _unknown(rule)
    count = 2 if match["count"] == "other" else int(match["count"] or 1)
    if not match["rest"]:  # Unlike an RRULE, this stops at the end of a shorter month.
        step = relativedelta(**{match["unit"] + "s": count})  # type: ignore[arg-type]
        try:
            return (date.fromisoformat(day) + step).isoformat()
        except (ValueError, OverflowError) as error:
            raise _unknown(rule) from error
    weekdays: list[str] = []
    months: list[int] = []
    numbers: list[int] = []
    previous = ""
    for word in re.findall(r"\w+", match["rest"]):
        if number := re.fullmatch(r"([1-9]\d?)(?:st|nd|rd|th)?", word):
            numbers.append(int(number[1]))
        elif word in _ORDINALS:
            numbers.append(_ORDINALS[word])
        elif word == "last":  # "2nd last" counts from the end.
            numbers.append(-numbers.pop() if numbers and previous not in ("and", "the") else -1)
        elif word in ("weekday", "weekdays"):
            weekdays += ["MO", "TU", "WE", "TH", "FR"]
        elif (weekday := _named(word, WEEKDAYS)) is not None:
            code = WEEKDAYS[weekday][:2]
            weekdays += [f"{n}{code}" for n in numbers] or [code]
            numbers = []
        elif (month := _named(word, MONTHS)) is not None:
            months.append(month + 1)
        elif word not in ("on", "the", "and", "in", "of", "day"):
            raise _unknown(rule)
        previous = word
    unit = match["unit"] or ("month" if months or numbers else "week")
    lists: dict[str, Sequence[object]] = {
        "BYDAY": weekdays,
        "BYMONTH": months,
        "BYMONTHDAY": numbers,
    }
    parts = [f"{key}={','.join(map(str, items))}" for key, items in lists.items() if items]
    found = next_by_rrule(
        ";".join([f"FREQ={_FREQUENCIES[unit]};INTERVAL={count}", *parts]), day, day
    )
    if found is None:
        raise _unknown(rule)
    return found


def rrule_start(rule: str) -> str | None:
    match = re.search(r"(?i)DTSTART[:=](\d{4})(\d\d)(\d\d)", rule)
    return match and "-".join(match.groups())


def next_by_rrule(rule: str, first: str, after: str, skipped: Collection[str] = ()) -> str | None:
    """The rule counts from `first`. None once it has run out."""
    # Only days matter, and dateutil would refuse a UTC end beside a local start.
    days = re.sub(r"DTSTART[^;\n]*[;\n]?|RRULE:|(?<=\d{8})T\d+Z?", "", rule.upper()).strip("; \n")
    if not re.search("FREQ=(DAI|WEEK|MONTH|YEAR)LY", days) or re.search(
        r"INTERVAL=(?!0*[1-9])", days
    ):
        raise _unknown(rule)
    try:
        later = rrulestr(days, dtstart=datetime.fromisoformat(first)).xafter(
            datetime.fromisoformat(after)
        )
        found = (moment.date().isoformat() for moment in later)
        return next((day for day in found if day > after and day not in skipped), None)
    except (ValueError, IndexError, OverflowError) as error:
        raise _unknown(rule) from error
