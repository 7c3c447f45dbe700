"""One list item with the Tasks plugin's fields, in emoji or Dataview style. Edits splice spans."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from reverie.errors import FormatError, TooManyError
from reverie.formats.markup import TAG_NAME
from reverie.formats.text import fold

MAX_TOKENS = 500
PRIORITY_SIGNS = {"highest": "🔺", "high": "⏫", "medium": "🔼", "low": "🔽", "lowest": "⏬"}
# Each field under its Dataview key, in the plugin's writing order. The first sign is written.
_SIGNS = {
    "id": "🆔",
    "dependsOn": "⛔",
    "priority": "".join(PRIORITY_SIGNS.values()),
    "repeat": "🔁",
    "onCompletion": "🏁",
    "created": "➕",
    "start": "🛫",
    "scheduled": "⏳⌛",
    "due": "📅📆🗓",
    "cancelled": "❌",
    "completion": "✅",
}
_ORDER = list(_SIGNS)
_FIELD_OF = {sign: name for name, signs in _SIGNS.items() for sign in signs}
_FIELD_OF |= {name.lower(): name for name in _SIGNS}
_PRIORITY_OF = {sign: word for word, sign in PRIORITY_SIGNS.items()}
_TAG = "tag"
_ODD_SPACE = re.compile(r"[^\S \t]")  # No-break, ideographic, thin.
_HEAD = re.compile(r"([ \t>]*(?:[-*+]|\d+[.)])[ \t]*)(?:\[([^\[\]])\](?:[ \t]+|$))?")
_BLOCK_ID = re.compile(r"(?<=\s)\^[A-Za-z\d-]+$")
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_TOKEN = re.compile(
    r"`[^`]*`|\[\[[^\[\]]*\]\]"
    rf"|#(?<!\S#)(?P<tag>{TAG_NAME})"
    rf"|[\[(] *(?P<key>(?i:{'|'.join(_SIGNS)})):: *+(?P<inline>\[\[[^\[\]]*\]\]|[^\[\]()]*+)[\])]"
    rf"|(?P<level>[{_SIGNS['priority']}])\ufe0f?"
    rf"|[➕🛫⏳⌛📅📆🗓❌✅]\ufe0f?\s*(?P<date>{_DATE}|\[\[{_DATE}\]\])"
    r"|🔁\ufe0f? *(?P<rule>[a-zA-Z\d,! ]*[a-zA-Z\d])"
    r"|[🆔⛔🏁]\ufe0f? *(?P<words>[\w-]+(?: *, *[\w-]+)*)"
)


class Token(NamedTuple):
    name: str
    value: str
    start: int
    end: int
    value_start: int
    value_end: int
    is_emoji: bool = False


class TaskLine:
    """`extra` finds another tool's tokens: its last named group is the name and holds the value."""

    def __init__(self, text: str, extra: re.Pattern[str] | None = None) -> None:
        self.text, self._extra = text, extra
        text = self._spaced = _ODD_SPACE.sub(" ", text)
        head = _HEAD.match(text)
        self.marker: str = head[1] if head else ""
        self.symbol: str | None = head[2] if head else None
        self._start = head.end() if head else 0
        self._end = max(self._start, len(text.rstrip()))
        if "^" in text and (block_id := _BLOCK_ID.search(text, self._start, self._end)):
            self._end = max(self._start, len(text[: block_id.start()].rstrip()))
        tokens = list(islice(self._tokens(), MAX_TOKENS + 1))
        if len(tokens) > MAX_TOKENS:
            raise TooManyError(MAX_TOKENS, "tags and fields on one line")
        if extra:
            tokens.sort(key=lambda token: token.start)
        # The plugin peels fields off from the right, and stops at the first word.
        self._title_end, last = self._end, len(tokens)
        while last and not text[tokens[last - 1].end : self._title_end].strip(" \t,"):
            last -= 1
            self._title_end = tokens[last].start
        self.tokens = [it for it in tokens[:last] if not it.is_emoji] + tokens[last:]
        self._title_start = self._start
        for token in self.tokens:
            if token.start >= self._title_end or text[self._title_start : token.start].strip():
                break
            self._title_start = token.end
        self.fields = {it.name: it for it in reversed(self.tokens) if it.name != _TAG}

    def _tokens(self) -> Iterator[Token]:
        for match in _TOKEN.finditer(self._spaced, self._start, self._end):
            kind = match.lastgroup
            if kind is None or (kind == _TAG and match[kind].isdigit()):
                continue
            name = _TAG if kind == _TAG else _FIELD_OF[(match["key"] or match[0][0]).lower()]
            value = _PRIORITY_OF.get(match[kind], match[kind].strip())
            is_emoji = kind not in (_TAG, "inline")
            yield Token(name, value, *match.span(), *match.span(kind), is_emoji)
        if self._extra:
            for match in self._extra.finditer(self._spaced, self._start, self._end):
                kind = match.lastgroup or ""
                yield Token(kind, match[kind], *match.span(), *match.span(kind))

    def _within_title(self) -> list[Token]:
        return [it for it in self.tokens if self._title_start <= it.start < self._title_end]

    @property
    def title(self) -> str:
        """A tag amid the words is one of them."""
        words, position = [], self._title_start
        for token in self._within_title():
            if token.name != _TAG:
                words.append(self.text[position : token.start])
                position = token.end
        return " ".join("".join([*words, self.text[position : self._title_end]]).split())

    @property
    def content(self) -> str:
        """All that follows the marker and the checkbox."""
        return self.text[self._start :].strip()

    @property
    def tags(self) -> list[str]:
        return [it.value for it in self.tokens if it.name == _TAG]

    @property
    def is_dataview(self) -> bool | None:
        """None while no field shows the style."""
        return next((not it.is_emoji for it in self.tokens if it.name in _SIGNS), None)

    def get(self, name: str) -> str | None:
        return self.fields[name].value or None if name in self.fields else None

    def _spliced(self, start: int, end: int, new: str) -> "TaskLine":
        return TaskLine(self.text[:start] + new + self.text[end:], self._extra)

    def _without(self, token: Token) -> "TaskLine":
        if token.start == self._start:
            return self._spliced(
                token.start, len(self.text) - len(self.text[token.end :].lstrip()), ""
            )
        return self._spliced(len(self.text[: token.start].rstrip()), token.end, "")

    def _inserted(self, before: int, token: str, gap: str = " ") -> "TaskLine":
        if before <= self._start < self._end:
            return self._spliced(before, before, token + gap)
        at = len(self.text[:before].rstrip())
        return self._spliced(at, at, gap + token)

    def with_symbol(self, symbol: str) -> "TaskLine":
        at = len(self.marker)
        if self.symbol is None:
            return self._spliced(at, at, " " * (not self.marker[-1:].isspace()) + f"[{symbol}] ")
        return self._spliced(at + 1, at + 2, symbol)

    def with_title(self, title: str) -> "TaskLine":
        if title.count("%%") % 2 or title.count("<!--") > title.count("-->"):
            raise FormatError("the title opens a comment, which would hide the lines below it")
        old = self.text[self._title_start : self._title_end]
        if not old.strip():
            return self._inserted(self._start, title)
        start = self._title_start + len(old) - len(old.lstrip())
        kept = [self.text[it.start : it.end] for it in self._within_title() if it.name != _TAG]
        return self._spliced(start, start + len(old.strip()), " ".join([title, *kept]))

    def with_word(self, word: str) -> "TaskLine":
        """After the title and its tags; before the fields, which must end the line."""
        fields = (it for it in self.tokens if it.name in _SIGNS and it.start >= self._title_end)
        return self._inserted(next((it.start for it in fields), self._end), word)

    def with_tags(self, tags: Sequence[str]) -> "TaskLine":
        wanted, present = set(map(fold, tags)), set(map(fold, self.tags))
        new = [tag for tag in tags if fold(tag) not in present]
        for tag in new:
            if not re.fullmatch(TAG_NAME, tag) or tag.isdigit():
                raise FormatError(f"“{tag}” cannot be a #tag: use letters, digits, - _ and /")
        line = self
        for old in reversed([it for it in self.tokens if it.name == _TAG]):
            if fold(old.value) not in wanted:
                line = (
                    line._spliced(old.start + 1, old.end, new.pop()) if new else line._without(old)
                )
        return line.with_word(" ".join(f"#{tag}" for tag in new)) if new else line

    def with_field(self, name: str, value: str | None, *, dataview: bool = False) -> "TaskLine":
        """`dataview` is the style for a line that has no field yet."""
        if old := self.fields.get(name):
            if value is None:
                return self._without(old).with_field(name, None)
            if old.is_emoji and name == "priority":
                value = PRIORITY_SIGNS[value]
            linked = f"[[{value}]]" if old.value.startswith("[[") else value
            return self._spliced(old.value_start, old.value_end, linked)
        if value is None:
            return self
        later = _ORDER[_ORDER.index(name) + 1 :]
        followers = (it for it in self.tokens if it.name in later and it.start >= self._title_end)
        before = next((it.start for it in followers), self._end)
        if dataview if self.is_dataview is None else self.is_dataview:
            return self._inserted(before, f"[{name}:: {value}]", "  ")
        sign = PRIORITY_SIGNS[value] if name == "priority" else f"{_SIGNS[name][0]} {value}"
        return self._inserted(before, sign)

    def without_block_id(self) -> "TaskLine":
        return self._spliced(self._end, len(self.text), "")
