import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.frontmatter_edit import Remove, set_keys


def block(yaml_text):
    return f"---\n{yaml_text}\n---\nBody\n"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1.10", "1.10"), ("12:30", "12:30"), ("no", "no"), ("00123", "00123"), ("~", None), ("'null'", "null"),
        ("@name", "@name"), ("Fix: the login  # soon", "Fix: the login"), ("`code` first", "`code` first"),
        ("Note:", "Note:"), ("[WIP] gate", "[WIP] gate"), ('"Quoted" word', '"Quoted" word'),
        ("[@night-shift, @day]", ["@night-shift", "@day"]), ("\n  - @ada", ["@ada"]), ("[#a, #b]", ["#a", "#b"]),
        ("**Bold** move", "**Bold** move"), ("{{title}} notes", "{{title}} notes"),
    ],
)  # fmt: skip
def test_values_are_read_as_typed_and_edited_around(written, value):
    text = block(f"key: {written}\nstatus: todo")
    assert frontmatter.read(text).data("key") == value
    assert set_keys(text, {"status": "done"}) == text.replace("todo", "done")


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "\n".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (block('name: Sort seeds\ndescription: "never closed\nstatus: todo'), 3, "never closed"),
        (block("a: 1\ntags: [a, b\nc: 2"), 3, "YAML is broken"),
        (block("a: 1\n<<<<<<< HEAD\nb: 2\n=======\nb: 3\n>>>>>>> x"), 3, "conflict markers"),
        ("<<<<<<< HEAD\n---\na: 1\n---\n=======\n>>>>>>> x\n", 1, "conflict markers"),
        (block("a: 1\na: 2"), 3, "appears twice"),
        (block("a:\n\t- b"), 3, "tab"),
        (block("a: 1\nb: \x07"), 3, "control character"),
        (block("just words"), 2, "key: value"),
        ("---\nname: Cut o", 1, "never closed"),
        (block("a: " + "[" * 100_000), 2, "nested more than 50"),
        (block(LAUGHS), 7, "expands to more than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_block_names_line_and_cause_and_is_not_edited(text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        set_keys(text, {"status": "completed"})
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("k: old  # why", "new", "k: new  # why"),
        ('k: "old"', "it's", 'k: "it\'s"'),
        ("k: 'old'", "it's", "k: 'it''s'"),
        ("k: old", "no", "k: 'no'"),
        ("k: old", "1.10", "k: '1.10'"),
        ("k: 2020-01-01", "2021-02-03", "k: 2021-02-03"),
        ("k: null", "2021-02-03", "k: '2021-02-03'"),
        ("k:", "new", "k: new"),
        ("k:   # why", "new", "k: new   # why"),
        ("K: old", "new", "K: new"),
        ("k: >-\n  two\n  lines\n\nz: 1", "new", "k: >-\n  new\n\nz: 1"),
        ("k: [a,b]  # why", ["a", "b", "c"], "k: [a,b,c]  # why"),
        ("k: []", ["a"], "k:\n  - a"),
        (
            "k:\n- a  # first\n# next\n- 'b'\n- c",
            ["a", "c", "d"],
            "k:\n- a  # first\n# next\n- c\n- d",
        ),
        ("k:  # why\n  - a\nz: 1", [], "k: []  # why\nz: 1"),
        (
            "k:\n    a: 1  # one\n    x: y\nz: 1",
            {"a": 2, "b": 0.5},
            "k:\n    a: 2  # one\n    x: y\n    b: 0.5\nz: 1",
        ),
        ("k: {a: 1}", {"b": 2}, "k: {a: 1, b: 2}"),
        ('{"z": "1"}', "a, b", '{"z": "1", k: \'a, b\'}'),
        ("k: old\nz: 1", Remove.KEY, "z: 1"),
        ("k: old  # why", Remove.KEY, "k: null  # why"),
        ("z: 1\n# end", "new", "z: 1\n# end\nk: new"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_edit_keeps_the_style_around_it(before, value, after, newline):
    assert set_keys(block(before).replace("\n", newline), {"k": value}) == block(after).replace(
        "\n", newline
    )


def test_a_value_that_others_refer_to_is_not_changed():
    with pytest.raises(FormatError, match="cannot be changed safely"):
        set_keys(block("k: &same old\nz: *same"), {"k": "new"})


def test_a_file_without_a_block_gets_one_after_its_bom():
    assert set_keys("\ufeffText\r\n", {"k": "v"}) == "\ufeff---\r\nk: v\r\n---\r\nText\r\n"


VALUES = [
    " plain", " 00123", " 1.10  # kept", " 'it''s'", ' "a\\tb"', "", " ~", " @name", " text: more", " 日本語 🎉",
    " [a,  'b']", " []", "\n  - x\n  - y  # last", "\n- x", " |\n  one\n  two", " {a: 1}", "\n  a: 1\n  b: [2]",
]  # fmt: skip
words = st.text(st.characters(codec="utf-8"), max_size=12)


@given(
    st.lists(
        st.tuples(st.sampled_from(["", "\n", "# note\n"]), st.sampled_from(VALUES)),
        min_size=1,
        max_size=6,
    ),
    st.integers(0, 5),
    st.one_of(
        words,
        st.sampled_from(["no", "1e3", "- a", "a #b", "a: b", "2020-01-01"]),
        st.lists(words, max_size=3),
    ),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_editing_one_field_leaves_every_other_byte(entries, chosen, value, newline, bom):
    chosen %= len(entries)
    parts = [f"{lead}key{number}:{written}\n" for number, (lead, written) in enumerate(entries)]
    head = (f"{bom}---\n" + "".join(parts[:chosen]) + entries[chosen][0] + f"key{chosen}:").replace(
        "\n", newline
    )
    tail = ("\n" + "".join(parts[chosen + 1 :]) + "---\n").replace(
        "\n", newline
    ) + "Body\r\nmixed\n---\n"
    edited = set_keys(
        head + entries[chosen][1].replace("\n", newline) + tail, {f"key{chosen}": value}
    )
    assert edited.startswith(head)
    assert edited.endswith(tail)
    entry = "key:" + edited[len(head) : -len(tail)] + "\n"
    assert frontmatter.read(edited).data(f"key{chosen}") == value
    assert yaml.load(entry, yaml.BaseLoader)["key"] == value


@given(st.text("-:#[]{}'\"&*!|>@?, \n\tab", max_size=30))
def test_any_block_is_edited_or_refused_with_a_reason(noise):
    try:
        edited = set_keys(block(noise), {"a": "new"})
    except FormatError:
        return
    assert frontmatter.read(edited).data("a") == "new"
    assert edited.endswith("Body\n")


def test_a_flag_is_written_as_a_word():
    assert (
        set_keys("---\na: false\n---\n", {"a": True, "b": False}) == "---\na: true\nb: false\n---\n"
    )


def test_a_code_fence_glued_to_the_closing_line_opens_the_body():
    text = "---\na: 1\n---```sql\nselect\n```\n"
    read = frontmatter.read(text)
    assert (read.string("a"), read.body) == ("1", "```sql\nselect\n```\n")
    assert read.with_body(read.body) == text
    assert read.with_body("Words") == "---\na: 1\n---\nWords"
    assert set_keys(text, {"b": "x"}) == text.replace("1\n", "1\nb: x\n")
