"""Markdown to HTML that is safe to show, even from a stranger's vault."""

import os
import re

import nh3
import pyromark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map"},
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "width", "height"},
        "ol": {"start"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
        "details": {"open"},
    },
    url_schemes={"http", "https", "mailto"},
)
_TAG = re.compile(r'<[a-z][^\s>]*(?: [a-z]+="[^"]*")*>')


def render(text: str) -> str:
    """HTML for `text`, which has LF line ends.

    A checkbox carries in `data-line` its line, counted from 0. An image carries its address in
    `data-src`, so that nothing loads until the page decides that it may.
    """
    # The sanitiser drops every input, so real checkboxes travel through it as unguessable words.
    token = f"checkbox{os.urandom(8).hex()}"
    html = _cleaner.clean(pyromark.html(_with_checkbox_tokens(text, token), options=_OPTIONS))
    html = _TAG.sub(lambda tag: _deferred(tag[0]).replace(token, ""), html)
    return re.sub(rf"{token}([ux])(\d+) ?", _checkbox, html)


def _deferred(tag: str) -> str:
    if not tag.startswith("<img"):
        return tag
    return re.sub(
        r' ([a-z]+)=("[^"]*")', lambda m: f" data-src={m[2]}" if m[1] == "src" else m[0], tag
    )


def _checkbox(match: re.Match[str]) -> str:
    return f'<input type="checkbox" data-line="{match[2]}"{" checked" * (match[1] == "x")}>'


def _with_checkbox_tokens(text: str, token: str) -> str:
    if not re.search(r"\[[ xX]\]", text):
        return text
    source = text.encode()
    parts, position, line = [], 0, 0
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        if isinstance(event, dict) and "TaskListMarker" in event:
            line += source.count(b"\n", position, span["start"])
            mark = "x" if any(event.values()) else "u"
            parts += [source[position : span["start"]], f"{token}{mark}{line}".encode()]
            position = span["end"]
    return b"".join([*parts, source[position:]]).decode()
