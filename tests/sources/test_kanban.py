import pytest

from reverie.errors import ReverieError
from reverie.tasks.sources import status_columns

FOOTER = '\n\n%% kanban:settings\n```\n{"kanban-plugin":"board"}\n```\n%%'
HEAD = "---\n\nkanban-plugin: board\n\n---\n\n"
DIG = "- [ ] Dig #bed @{2027-03-01} @@{09:30} ^dig\n\t- [x] Find spade\n\t- [ ] Mark out\n"
BOARD = (
    f"{HEAD}## Ideas\n\n- [ ] Sow\n{DIG}\n\n## 🚧 Doing (3)\n\n\n\n"
    "## Shipped\n\n**Fertiggestellt**\n- [x] Rake\n\n\n"
    f"***\n\n## Archiv\n\n- [x] Old{FOOTER}"
)


@pytest.fixture
def board(folder):
    folder.put("Board.md", BOARD)
    return folder


def test_lanes_become_columns_in_their_order(board):
    assert board.listed("title", "status", "due", "checked", "checkboxes", "source") == [
        ("Sow", "ideas", None, 0, 0, "kanban"),
        ("Dig", "ideas", "2027-03-01", 1, 2, "kanban"),
        ("Rake", "completed", None, 0, 0, "kanban"),
    ]
    columns = [column.status for column in status_columns(board.index)]
    assert columns == ["todo", "ideas", "in_progress", "in_review", "completed"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_card_moves_whole_and_is_ticked_in_the_done_lane(board, newline):
    def text():
        return board.text("Board.md").replace(newline, "\n")

    board.put("Board.md", BOARD.replace("\n", newline))
    board.set("Dig", status="in_progress")
    assert text() == BOARD.replace(DIG, "").replace("(3)\n\n", f"(3)\n\n{DIG}")
    board.set("Dig", status="completed")
    assert f"- [x] Rake\n{DIG.replace('[ ]', '[x]', 1)}\n" in text()
    board.set("Dig", status="ideas")
    assert board.text("Board.md") == BOARD.replace("\n", newline)


def test_a_drop_is_the_order_in_the_file(board):
    board.drop("Rake", after="Sow", before="Dig", status="ideas")
    assert board.listed("title") == ["Sow", "Rake", "Dig"]
    board.drop("Dig", before="Sow")
    assert f"## Ideas\n\n{DIG}- [ ] Sow\n- [ ] Rake\n\n" in board.text("Board.md")
    board.set("Rake", status="completed")
    assert "**Fertiggestellt**\n- [x] Rake\n" in board.text("Board.md")


def test_a_status_without_a_lane_is_refused(board):
    with pytest.raises(ReverieError, match="only ideas, in_progress, completed"):
        board.set("Sow", status="in_review")
    assert board.text("Board.md") == BOARD


def test_dates_follow_the_boards_settings(folder):
    settings = FOOTER.replace('"board"', '"board","date-format":"DD/MM/YY","date-trigger":"!"')
    folder.put(
        "b.md",
        f"{HEAD}## Todo\n- [ ] A\n  more !{{01/02/27}}\n- B ⏫\n- [ ] C 📅 2027-01-01{settings}",
    )
    assert folder.listed("due") == ["2027-02-01", None, "2027-01-01"]
    for title in "ABC":
        folder.set(title, due="2027-03-04")
    assert folder.text("b.md").endswith(
        f"- [ ] A\n  more !{{04/03/27}}\n- B !{{04/03/27}} ⏫\n- [ ] C 📅 2027-03-04{settings}"
    )


def test_without_a_done_lane_a_card_is_ticked_in_place(folder):
    text = f"{HEAD}## To do\n- [ ] A\n## Open{FOOTER}"
    folder.put("b.md", text)
    folder.set("A", status="completed")
    assert folder.listed("status") == ["completed"]
    assert folder.text("b.md") == text.replace("[ ]", "[x]")
    folder.set("A", status="open")
    assert folder.text("b.md") == text


def test_nothing_is_put_after_the_settings(folder):
    folder.put("b.md", f"{HEAD}## To do\n- [ ] A\n## Later{FOOTER}")
    folder.set("A", status="later")
    assert folder.text("b.md") == f"{HEAD}## To do\n## Later\n- [ ] A{FOOTER}"


def test_rules_between_all_lanes_make_no_archive(folder):
    folder.put("b.md", HEAD + "***\n".join(f"## {it}\n- [ ] {it}\n" for it in "ABC"))
    assert folder.listed("status") == ["a", "b", "c"]
