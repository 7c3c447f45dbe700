import random

import pytest

from reverie.errors import FormatError, ReverieError
from reverie.formats import frontmatter, json_text, settings_reader
from tests.robustness.parsers import SEEDS
from tests.support.vaults import read, write


@pytest.mark.parametrize("check", SEEDS, ids=lambda check: check.__name__)
def test_shuffled_pieces_of_a_good_input_break_nothing(check):
    rng, seed = random.Random(1), SEEDS[check]
    for _ in range(300):
        text = seed
        for _ in range(rng.randrange(4)):
            at, source = rng.randrange(len(text)), rng.randrange(len(seed))
            piece = seed[source : source + rng.randrange(8)]
            text = text[:at] + piece + text[at + rng.randrange(8) :]
        check(text)


@pytest.mark.parametrize("space", ["\u3000", "\u2009", "\u202f"])
def test_any_space_separates_the_fields_of_a_line(folder, space):
    folder.put("a.md", f"- [ ] 買い物{space}⏫{space}📅 2027-03-12\n")
    assert folder.listed("title", "priority", "due") == [("買い物", "high", "2027-03-12")]


def test_a_date_that_could_not_be_read_back_is_not_written_to_a_card(folder):
    text = "---\nkanban-plugin: board\ndate-format: YYYY-MM\n---\n## To do\n\n- [ ] Dig\n"
    folder.put("a.md", text)
    with pytest.raises(ReverieError, match="date format"):
        folder.set("Dig", due="2027-03-12")
    assert folder.text("a.md") == text


def test_a_card_with_neither_checkbox_nor_words_is_named_whole_and_stays_a_card(folder):
    head = "---\nkanban-plugin: board\n---\n## To do\n\n- #soil\n"
    folder.put("a.md", f"{head}-\n")
    assert folder.listed("title", "line") == [("#soil", 6), ("", 7)]
    folder.set("a.md:7", status="completed")
    assert folder.text("a.md") == f"{head}- [x] \n"


def test_half_an_emoji_in_json_is_read_searched_and_kept(root, reverie):
    entry = r'{"date": "2027-01-02", "description": "Medlar \ud83c\udf31 \\ud83c \ud83c"}'
    file = write(root / "_reverie/core/CHANGELOG.json", f"[{entry}]")
    assert "Medlar 🌱 \\ud83c \ufffd" in reverie("changelog", "list").stdout
    assert "CHANGELOG" in reverie("recall", "medlar", "--json").stdout
    assert entry in json_text.rewrite(read(file), [{"id": "new"}, *json_text.parse(read(file))])


@pytest.mark.parametrize("number", ["NaN", "-Infinity", "1e999"])
def test_a_number_that_no_page_could_be_sent_is_named(number):
    with pytest.raises(FormatError, match=number):
        json_text.parse(f'{{"minRice": {number}}}')


def test_a_no_break_space_after_a_key_is_a_space():
    block = frontmatter.read("---\nname:\u00a0Oil\u00a0it\nstatus: todo\n---\n")
    assert (block.string("name"), block.string("status")) == ("Oil\u00a0it", "todo")


def test_a_view_without_a_name_goes_by_its_id():
    board = settings_reader.shared_board('{"views": [{"id": "mine", "name": null}]}')
    assert [view.name for view in board.views] == ["mine"]
