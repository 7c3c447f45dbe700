import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.formats import frontmatter, own_task, sections
from reverie.formats.text import file_stem
from tests.support.vaults import CHECKLIST, task_text


def read_own(path, text):
    return own_task.read(path, frontmatter.read(text))


def read(lines):
    return read_own("state/jars.md", f"---\n{lines}\n---\n")


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        ("status: Done", "status", "completed"),
        ("Status: In Progress", "status", "in_progress"),
        ("status: in-review", "status", "in_review"),
        ("status: On Hold", "status", "on_hold"),
        ("status:", "status", "todo"),
        ("priority: HIGH", "priority", "high"),
        ("id: 00123", "id", "00123"),
        ("version: 1.10", "version", "1.10"),
        ("id: x", "title", "jars"),
        ("title: 洗瓶子", "title", "洗瓶子"),
        ("tags: a, b", "tags", ("a", "b")),
        ("tags: ['#a', 'person:Zoë M']", "tags", ("a",)),
        ("tags: ['person:Zoë M']\nassignee: '@bo'", "assignees", ("zoe-m", "bo")),
        ("rice: {reach: 9, impact: 5, confidence: 75, effort: 2, score: 1}", "rice", 16.88),
        *[
            (f"due_date: {spelling}", "due", "2027-03-25")
            for spelling in (
                "2027-03-25", "2027-3-25", "2027/03/25", "2027-03-25T00:00:00.000Z", "25.03.2027", "25/3/2027",
                "3/25/2027", "March 25, 2027", "Thu, 25th Mar 2027", "25-Mar-2027", "2027年3月25日", "[[2027-03-25]]",
            )
        ],
    ],
)  # fmt: skip
def test_a_task_reads_as_people_type_it(lines, field, value):
    task, problems = read(lines)
    assert getattr(task, field) == value
    assert problems == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("due_date: 01/02/2027", "day first or month first"),
        ("due_date: 2027-02-30", "not a date"),
        ("priority: P1", "not one of"),
    ],
)
def test_a_doubtful_value_is_reported_and_the_task_still_listed(line, cause):
    task, (problem,) = read(f"name: Jars\n{line}")
    assert (task.title, task.due, problem.line) == ("Jars", None, 3)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ("tags: a, b", {"tags": ("a", "b", "c")}, "tags: a, b, c"),
        ("tags: ['#a', 'person:bo']", {"tags": ("a", "c")}, "tags: ['#a', 'person:bo', 'c']"),
        (
            "tags: [a]\nassignee: bo",
            {"assignees": ("bo", "ada")},
            "tags: [a, 'person:ada']\nassignee: bo",
        ),
        ("tags: [a]\nassignee: bo", {"assignees": ()}, "tags: [a]\nassignee: null"),
        ("due: 2027-01-01", {"due": "2027-01-02"}, "due: 2027-01-02"),
    ],
)
def test_an_edit_follows_the_files_own_spelling(before, values, after):
    assert own_task.edit(f"---\n{before}\n---\n", read(before)[0], values) == f"---\n{after}\n---\n"


def test_checkboxes_in_code_and_comments_do_not_count():
    assert sections.count_checkboxes(
        "- [x] a\n```\n- [ ] b\n```\n<!--\n- [ ] c\n-->\n1. [ ] d\n"
    ) == (1, 2)


@given(
    st.text("a`~#<!->\n ", min_size=1, max_size=20).filter(str.strip)
    | st.sampled_from(["a\n```", "a\n<!--", "a\n## b"]),
    st.sampled_from(
        [CHECKLIST, "", "No end", "```\n## Changelog\n```\n", "## changelog:\n## Later\n"]
    ),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_log_entry_only_inserts_and_hides_no_other(message, body, newline):
    text = task_text("Jars", body).replace("\n", newline)
    logged = own_task.log(
        own_task.log(text, "2027-01-01", "First", "x"), "2027-01-02", "Second", message
    )
    labels = [entry.label for entry in sections.log_entries(frontmatter.read(logged).body)]
    assert labels == ["Second", "First", *["Created"] * (body == CHECKLIST)]
    remaining = iter(logged)
    assert all(character in remaining for character in text)
    assert "\n" not in logged.replace(newline, "")


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Café: gift cards!", "cafe-gift-cards"),
        ("Мой план", "мой-план"),
        ("バグ修正", "バグ修正"),
        ("हिन्दी", "हिन्दी"),
        ("../..", "untitled"),
        ("CON", "con-note"),
        ("字" * 99, "字" * 53),
    ],
)
def test_a_file_is_named_after_its_title(title, stem):
    assert file_stem(title) == stem
