import re

import pytest

from reverie.formats.markdown import render


@pytest.mark.parametrize(
    ("hostile", "gone"),
    [
        ("<script>alert(1)</script>", "script"),
        ("<img src=x onerror=alert(1)>", "onerror"),
        ("[a](javascript:alert(1))", "javascript"),
        ("<style>body{display:none}</style>", "display"),
        ('<p style="position:fixed" class="panel" id="x">a</p>', "="),
        ("![a](https://tracker.example/a.png)", " src="),
        ('<img alt="a > b" src="https://tracker.example/a.png">', " src="),
        ('<input type="checkbox" data-line="0">', "input"),
        ("<iframe src=x></iframe><form action=x><svg onload=a>", "<"),
    ],
)
def test_hostile_markup_is_removed(hostile, gone):
    assert gone not in render(hostile)


def test_a_checkbox_knows_its_line():
    html = render("é字\n\n- [ ] a\n\n```\n- [ ] code\n```\n> 1. [x] b\n")
    assert re.findall(r'data-line="(\d+)"( checked)?', html) == [("2", ""), ("7", " checked")]
