from pathlib import Path

from reverie.board.layouts import LAYOUTS


def test_each_layout_that_the_page_offers_can_be_saved():
    files = (Path(__file__).parents[2] / "webui/src/board/layouts").glob("*.layout.tsx")
    assert {file.name.partition(".")[0] for file in files} == set(LAYOUTS)
