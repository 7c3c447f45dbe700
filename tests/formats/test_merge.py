from hypothesis import given
from hypothesis import strategies as st

from reverie.formats.merge import merge, with_line_ends
from reverie.formats.text import with_lf

LINES = [f"line {number}\n" for number in range(8)]


@given(st.integers(0, 7), st.integers(0, 7))
def test_edits_merge_unless_they_are_to_one_line(mine, theirs):
    def edited(changes):
        return "".join(changes.get(number, line) for number, line in enumerate(LINES))

    merged = merge(edited({}), edited({mine: "mine\n"}), edited({theirs: "theirs\n"}))
    assert merged == (None if mine == theirs else edited({mine: "mine\n", theirs: "theirs\n"}))


def test_two_additions_at_one_place_conflict():
    assert merge("a\n", "a\nmine\n", "a\ntheirs\n") is None


def test_untouched_lines_keep_their_own_ends():
    assert with_line_ends("a\r\nb\nc\r\n", "a\nb\nnew\nc\n", "\r\n") == "a\r\nb\nnew\r\nc\r\n"


@given(st.lists(st.sampled_from(["a\n", "b\r\n", "\r\n"])), st.text("ab\n", max_size=12))
def test_restoring_line_ends_changes_no_text(original, edited):
    assert with_lf(with_line_ends("".join(original), edited, "\r\n")) == edited
