import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.council import texts
from reverie.council.debate import lettered

OPTIONS = lettered(["Oak", "Wire mesh"])
PIECES = ["## Round 9", "# Title", "```", "~~~~", "<!--", "-->", "---", "Stance: A", "words", ""]


@pytest.mark.parametrize(
    ("ending", "stance", "conviction"),
    [
        ("Stance: B\nConviction: 80", "B", 80),
        ("**Stance:** option b\r\n**Conviction**: 80%", "B", 80),
        ("- stance: Wire mesh.\n- conviction: 8/10", "B", 80),
        ("Stance: A mix of both\nConviction: high", "A mix of both", None),
        ("", None, None),
    ],
)
def test_a_stance_is_read_however_it_is_spelled(ending, stance, conviction):
    turn = texts.turn_from(f"It rots.\n\n{ending}", OPTIONS)
    assert (turn.text, turn.stance, turn.conviction) == ("It rots.", stance, conviction)


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("\n".join), min_size=1, max_size=3))
def test_no_reply_can_swallow_or_forge_a_round(replies):
    body = ""
    for number, reply in enumerate(replies, 1):
        body = texts.with_round_on_top(body, number, "today", texts.turn_from(reply, []).text)
    numbers = [texts.round_number(section.title) for section in texts.sections(body)]
    assert numbers == list(range(len(replies), 0, -1))
