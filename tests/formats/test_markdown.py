import re

import pytest

from reverie.notes.render import Renderer, render


@pytest.mark.parametrize(
    ("hostile", "gone"),
    [
        ("<script>alert(1)</script>", "script"),
        ("<img src=x onerror=alert(1)>", "onerror"),
        ("[a](javascript:alert(1))", "href"),
        ("<style>body{display:none}</style>", "display"),
        ('<p style="position:fixed" class="panel" id="x">a</p>', "="),
        ("![a](https://tracker.example/a.png)", " src="),
        ('<img alt="a > b" src="https://tracker.example/a.png">', " src="),
        ('<input type="checkbox" data-line="0">', "input"),
        ("<iframe src=x></iframe><form action=x><svg onload=a>", "<"),
    ],
)
def test_hostile_markup_is_removed(index, hostile, gone):
    assert gone not in re.sub("</?p>", "", render(index, hostile))


def test_a_checkbox_knows_its_line(index):
    html = Renderer(index).html("é字\n\n- [ ] a\n\n```\n- [ ] code\n```\n> 1. [x] b\n", 1)
    assert re.findall(r'data-line="(\d+)" data-mark="(.)"', html) == [("3", " "), ("8", "x")]


def test_an_escaped_tag_stays_text_beside_one_that_is_not(index):
    html = render(index, "Sow \\#peas and #pea, é \\#豆")
    assert re.findall(r'data-tag="(.*?)"', html) == ["pea"]
