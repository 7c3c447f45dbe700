import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import FormatError
from reverie.formats import json_text, settings_reader

values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "a", "é"]), inner)
    ),
    max_leaves=10,
)


@given(values, values, st.sampled_from([None, 2, "\t"]))
def test_a_rewrite_holds_the_new_data_and_no_change_changes_nothing(old, new, indent):
    text = json.dumps(old, indent=indent) + "\n"
    assert json_text.rewrite(text, old) == text
    assert json.dumps(json.loads(json_text.rewrite(text, new))) == json.dumps(new)


def test_a_rewrite_keeps_the_bytes_of_all_else():
    text = '\ufeff{\r\n\t"n": 1.10,\r\n\t"s": "Zo\\u00eb",\r\n\t"views": [{"id": "a", "tags": ["x"]}]\r\n}'
    data = json_text.parse(text)
    data["views"][0]["tags"].append("y")
    data["new"] = [1]
    assert json_text.rewrite(text, data) == text.replace(
        '["x"]}]', '["x", "y"]}],\r\n\t"new": [\r\n\t\t1\r\n\t]'
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "cut off"),
        ('{\n"views": [\n{"id": "al', 3, "cut off"),
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}', 2, "conflict markers"),
        ('{\n"a": 1\n"b": 2}', 3, "broken"),
        ('{\n"views": 3}', 2, "views is wrong"),
        (
            '{"views": [\n{"id": "a", "name": "A",\n"config": {"groupBy": []}}]}',
            3,
            "groupBy is wrong",
        ),
        ("[]", 1, "top level"),
        ("[" * 100_000, None, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_board_names_line_and_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        settings_reader.shared_board(text)
    assert refusal.value.line == line
