"""Boards of the Kanban plugin: each heading is a lane, and the first list below it its cards."""

import json
import re
from typing import NamedTuple

from reverie.errors import FormatError, TooManyError
from reverie.formats import frontmatter
from reverie.formats.dates import formatted_day, read_formatted_day
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.problem import Problem
from reverie.formats.sources.base import Example, Found, Options, Place, Values
from reverie.formats.sources.checkbox import Checkboxes
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.outline import Item, Section, item_end, outline
from reverie.formats.sources.task_line import TaskLine
from reverie.formats.task import COMPLETED, StatusColumn, Task, status_named
from reverie.formats.text import slug
from reverie.lazy import cached_property

MAX_LANES = 1000
_DAY = "day"
_SETTINGS = re.compile(r"%% kanban:settings\s+```\w*\s+(\{[^\r\n]*)")
# The plugin translates "Complete" and "Archive", so they are known by their shape and place.
_DONE_MARK = re.compile(r"\*\*[^*\s:]+\*\*")
_ABOVE_ARCHIVE = "***"


class Lane(NamedTuple):
    status: str
    label: str
    head: int  # The last line above its cards.
    cards: list[Item]


class Board:
    def __init__(self, block: Frontmatter, plugin: Options) -> None:
        footer = _SETTINGS.search(block.body)
        try:
            own = Options(json.loads(footer[1]) if footer else None).data
        except (ValueError, RecursionError) as error:
            raise FormatError("the JSON of its kanban:settings is broken") from error
        self.options = Options(plugin.data | own | {key: block.data(key) for key in block.entries})
        self.date_format = self.options.text("date-format", "YYYY-MM-DD")
        self._trigger = self.options.text("date-trigger", "@")
        day, time = re.escape(self._trigger), re.escape(self.options.text("time-trigger", "@@"))
        self._tokens = re.compile(
            rf"(?<!\S)(?:{time}\{{(?P<time>[^{{}}]*)\}}"
            rf"|{day}(?:\{{|\[\[)(?P<{_DAY}>[^{{}}\[\]]*)(?:\}}|\]\]))"
        )
        self.lanes: list[Lane] = []
        taken: set[str] = set()
        for section in _without_archive(outline(block.text))[1:]:
            if len(self.lanes) == MAX_LANES:
                raise TooManyError(MAX_LANES, "lanes", section.line)
            self.lanes.append(_lane(section, taken))
            taken.add(self.lanes[-1].status)
        self.has_done_lane = COMPLETED in taken

    def line(self, text: str) -> TaskLine:
        return TaskLine(text, self._tokens)

    def dated_line(self, draft: Draft, card: int) -> int:
        """The plugin puts a date at the end of a card, which may have several lines."""
        lines = ((n, self.line(draft.line(n))) for n in range(card, item_end(draft, card)))
        return next((n for n, it in lines if it.get(_DAY) and (n == card or not it.symbol)), card)

    def with_day(self, line: TaskLine, day: str | None) -> TaskLine:
        text = day and formatted_day(day, self.date_format)
        if text and not _is_readable(text, self.date_format):
            raise FormatError(f"its date format “{self.date_format}” cannot be read back as a day")
        if text is None or _DAY in line.fields:
            return line.with_field(_DAY, text)
        is_link = self.options.flag("link-date-to-daily-note")
        return line.with_word(self._trigger + (f"[[{text}]]" if is_link else f"{{{text}}}"))


def _is_readable(day: str, pattern: str) -> bool:
    try:
        return bool(read_formatted_day(day, pattern)) and not re.search(r"[{}\[\]]", day)
    except FormatError:
        return False


def _without_archive(sections: list[Section]) -> list[Section]:
    ruled = [
        n for n, it in enumerate(sections[:-1]) if it.prose and it.prose[-1][1] == _ABOVE_ARCHIVE
    ]
    is_clear = len(ruled) == 1 or sections[-1].heading.lower().startswith("archiv")
    return sections[:-1] if is_clear and len(sections) - 2 in ruled else sections


def _lane(section: Section, taken: set[str]) -> Lane:
    label = re.sub(r"\(\d+\)$", "", section.heading).strip()
    cards = [it for it in section.items if not it.parent and it.run == section.items[0].run]
    above = [it for it in section.prose if not cards or it[0] < cards[0].line]
    if mark := next((number for number, text in above if _DONE_MARK.fullmatch(text)), None):
        return Lane(COMPLETED, label, mark, cards)
    words = slug(label).replace("-", "_") or "_".join(label.split()) or "untitled"
    names = (status_named(words), words, f"{words}_{len(taken) + 1}")
    status = next((it for it in names if it not in taken or it == COMPLETED), names[-1])
    return Lane(status, label, section.line, cards)


class Kanban(Checkboxes):
    name = "kanban"
    label = "Kanban"

    @cached_property
    def _defaults(self) -> Options:
        return self.settings.json(self.files[-1])

    def _board(self, draft: Draft) -> Board:
        return Board(frontmatter.read(draft.text), self._defaults)

    def read(self, path: str, block: Frontmatter) -> Found | None:
        if "kanban-plugin" not in block.entries:
            return None
        board, draft = Board(block, self._defaults), Draft(path, block.text)
        cards = [(lane, card) for lane in board.lanes for card in lane.cards]
        found, _ = self.tasks_of(
            path, ((lane.label, it, board.line(it.text)) for lane, it in cards)
        )
        tasks, problems = [], list(found.problems)
        for (lane, card), task in zip(cards, found.tasks, strict=True):
            status = lane.status if board.has_done_lane or task.status != COMPLETED else COMPLETED
            below = (
                TaskLine(draft.line(n)) for n in range(card.line + 1, item_end(draft, card.line))
            )
            steps = [self.status_of(line) for line in below if line.symbol]
            dated, due = board.dated_line(draft, card.line), task.due
            if text := board.line(draft.line(dated)).get(_DAY):
                try:
                    due = read_formatted_day(text, board.date_format)
                except FormatError as error:
                    problems.append(Problem(path, dated, f"due: {error.cause}"))
            checked = steps.count(COMPLETED)
            tasks.append(
                task._replace(status=status, due=due, checked=checked, checkboxes=len(steps))
            )
        return Found(tasks, problems, [StatusColumn(it.status, it.label) for it in board.lanes])

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        board, number, values = self._board(draft), task.line or 0, dict(values)
        dated = board.dated_line(draft, number)
        line = board.line(draft.line(dated))
        if "due" in values and (_DAY in line.fields or "due" not in line.fields):
            draft.replace(dated, board.with_day(line, values.pop("due")).text)
        line = self.edited(board.line(draft.line(number)), values)
        draft.replace(number, line.text)
        if "status" not in values:
            return
        status = values["status"]
        offered = [(lane.status, lane.label) for lane in board.lanes]
        self.spelling(task, "status", status, [*offered, (COMPLETED, "")])
        if (status == COMPLETED) != (self.status_of(line) == COMPLETED):
            self.set_status(draft, number, line, task, COMPLETED if status == COMPLETED else "todo")
        board = self._board(draft)
        lane = next((it for it in board.lanes if it.status == status), None)
        if (
            lane
            and (now := draft.followed.get(task.key))
            and all(it.line != now for it in lane.cards)
        ):
            self._move_into(draft, task, lane, board)

    def _move_into(self, draft: Draft, task: Task, lane: Lane, board: Board) -> None:
        if not lane.cards:
            to = lane.head + 1
            is_padded = not draft.line(to).strip() and draft.line(to + 1).strip()[:1] in ("", "#")
            if is_padded and to < draft.end and not _DONE_MARK.match(draft.line(lane.head)):
                to += 1
            elif draft.line(to).strip()[:1] not in ("", "#"):  # Or that text would join the card.
                draft.insert(to, [""])
        elif board.options.text("new-card-insertion-method").startswith("prepend"):
            to = lane.cards[0].line
        else:
            to = item_end(draft, lane.cards[-1].line)
        number = draft.followed[task.key]
        draft.move(number, item_end(draft, number), to)

    def place(self, draft: Draft, task: Task, place: Place) -> None:
        lanes = {card.line: lane for lane in self._board(draft).lanes for card in lane.cards}
        number = task.line or 0
        for neighbour in (place.after, place.before):
            if (
                neighbour
                and neighbour.line
                and lanes[neighbour.line].status == lanes[number].status
            ):
                to = item_end(draft, neighbour.line) if neighbour is place.after else neighbour.line
                draft.move(number, item_end(draft, number), to)
                return
