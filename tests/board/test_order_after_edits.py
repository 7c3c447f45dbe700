import random

from reverie.board.query import filtered_on
from reverie.formats.task import manual_key
from reverie.index.index import open_index
from reverie.tasks.context import Context
from reverie.vault.location import open_vault
from tests.support.vaults import task_text, write


def test_the_manual_order_after_any_edits_is_that_of_a_fresh_sort(root, state):
    rng, index = random.Random(3), open_index(open_vault(root))
    for count in (1, 80, 1, 5, 2, 1, 30):
        for number in rng.sample(range(100), count):
            file = write(state / f"t{number}.md", task_text("T", rank=f"a{rng.randrange(999)}"))
            if rng.random() < 0.2:
                file.unlink()
        index.refresh()
        assert filtered_on((), {}, Context(index)) == sorted(index.tasks, key=manual_key)
    index.close()
