"""Sanitising HTML in which our own markup and a stranger's are mixed."""

import os
import re
from collections.abc import Callable
from html import escape, unescape

import nh3

# Our attributes pass the sanitiser under a prefix that no note can know, and so cannot forge.
_OURS = f"x{os.urandom(8).hex()}-"
KEPT_TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer"}
_cleaner = nh3.Cleaner(
    tags=KEPT_TAGS | {"input"},
    attributes={
        "a": {"href", "title"},
        "abbr": {"title"},
        "img": {"src", "alt", "title", "width", "height"},
        "ol": {"start"},
        "td": {"colspan", "rowspan", "align"},
        "th": {"colspan", "rowspan", "align"},
        "details": {"open"},
    },
    generic_attribute_prefixes={_OURS},
    url_schemes={"http", "https", "mailto"},
    link_rel=None,
)
_TAG = re.compile(r'<([a-z][^\s>]*)(?: [^\s=>]+="[^"]*")*>')
_ATTRIBUTE = re.compile(r' ([^\s=>]+)="([^"]*)"')

Attributes = dict[str, str | int | None]


def ours(attributes: Attributes) -> str:
    """Attributes that `sanitise` will keep whatever they are, each with a space before it."""
    return "".join(
        f' {_OURS}{name}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )


def sanitise(html: str, image_source: Callable[[str], Attributes]) -> str:
    """No image keeps its `src`: `image_source` gives what stands in for it, so none loads yet."""

    def deferred(attribute: re.Match[str]) -> str:
        return ours(image_source(unescape(attribute[2]))) if attribute[1] == "src" else attribute[0]

    def checked(tag: re.Match[str]) -> str:
        if tag[1] == "input" and not tag[0].startswith(f'<input {_OURS}type="checkbox"'):
            return ""
        return _ATTRIBUTE.sub(deferred, tag[0]) if tag[1] == "img" else tag[0]

    html = _cleaner.clean(html)
    if "<img" in html or "<input" in html:
        html = _TAG.sub(checked, html)
    return html.replace(_OURS, "")
