import json
import random
import shutil
import sqlite3
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import TooSlowError
from reverie.index.cache import cache_file
from reverie.index.fulltext import FullText
from reverie.index.index import open_index
from reverie.memory.recall import recall
from reverie.vault.location import open_vault
from tests.support.vaults import snapshot, write

NOTES = {
    "chinese": "周末去图书馆归还三本小说",
    "japanese": "来週は倉庫でbackup作業を行う",
    "korean": "도서관에서 책을 빌렸다",
    "russian": "Мы вернули книги в библиотеку. Ёлка стоит.",
    "hindi": "यह किताब पुस्तकालय की है",
    "Cre\u0300me bru\u0302le\u0301e": "Burn the sugar. Straße, Işık.",
    "code": "Call parseHTTPHeader() before retry_with_backoff in C++.",
    "sharp": "The client is written in C#, with the --dry-run flag.",
    "migrations": "The migration of the orchard ran twice.",
    "windows": "\ufeff---\r\ntags: Fruit/Stone, jam\r\nauthor: Quillfeather\r\n---\r\nDamsons.\r\n",
    "broken": '---\nname: "never closed\n---\nMedlars ripen late.\n',
    "sketch.excalidraw": 'A pergola\n```json\n{"strokeColor": "vermilion"}\n```\n',
    "torn.excalidraw": '---\ntags: [a\n---\nA trellis\n```json\n{"fill": "vermilion"}\n```\n',
}


@pytest.fixture
def notes(root, index):
    for name, text in NOTES.items():
        write(root / f"_reverie/knowledge/{name}.md", text)
    index.refresh()
    return root / "_reverie/knowledge"


def names(index, query, **options):
    return [hit.path.rpartition("/")[2][:-3] for hit in recall(index, query, **options)]


@pytest.mark.parametrize(
    ("name", "queries"),
    {
        "chinese": ["图书馆", "小说", "馆", "说"],
        "japanese": ["倉庫", "backup", "ＢＡＣＫＵＰ"],
        "korean": ["도서관", "책"],
        "russian": ["книга", "БИБЛИОТЕКА", "книгами", "елка"],
        "hindi": ["पुस्तकालय"],
        "Cre\u0300me bru\u0302le\u0301e": ["br\u00fbl\u00e9e", "brulee", "strasse", "isik"],
        "code": [
            "header",
            "http",
            "parseHTTPHeader",
            "parsehttpheader",
            "backoff",
            "retryWith",
            "C++",
        ],
        "sharp": ["c#", "--dry-run", '"dry run'],
        "migrations": ["migrating orchards", "orch"],
        "windows": ["damson", "jam", "quillfeather"],
        "broken": ["medlar"],
        "sketch.excalidraw": ["pergola"],
        "torn.excalidraw": ["trellis"],
    }.items(),
)
def test_it_finds(notes, index, name, queries):
    assert {query: names(index, query) for query in queries} == {it: [name] for it in queries}


@pytest.mark.parametrize(
    "query", ["orhcard", "orchad", "orchsard", "orcjard", "igration", "migartions ran"]
)
def test_one_slip_is_forgiven(notes, index, query):
    (hit,) = recall(index, query)
    assert hit.title == "migrations"
    assert hit.snippet_marks


def test_a_slip_in_another_script_is_forgiven(notes, index):
    assert names(index, "бибилотека") == ["russian"]


def test_no_guess_is_made_for_a_short_word_two_slips_or_a_word_that_is_there(notes, index):
    write(notes / "pergolas.md", "Damsels.")
    index.refresh()
    assert names(index, "jamm") == names(index, "orkhart") == []
    assert names(index, "damsels") == ["pergolas"]
    assert names(index, "orchad", forgiving=False) == []


def test_a_slip_that_the_vault_shares_also_finds_the_usual_spelling(notes, index):
    for number in range(10):
        write(notes / f"right{number}.md", "Compost")
    write(notes / "wrong.md", "Comopst")
    index.refresh()
    assert names(index, "comopst", top=3) == ["wrong", "right0", "right1"]


def test_a_drawing_and_the_names_of_properties_are_not_text(notes, index):
    assert names(index, "vermilion") == names(index, "author") == []


def test_words_near_each_other_rank_higher_in_any_order(notes, index):
    filler = "and so on " * 10
    write(notes / "apart.md", f"Valve {filler} leaks {filler}")
    write(notes / "close.md", f"{filler} leaks valve {filler}")
    write(notes / "outside/closer.md", "The valve leaks.")
    index.refresh()
    assert names(index, "valve leaks") == ["closer", "close", "apart"]
    assert names(index, "valve leaks", folder="_reverie/knowledge/outside") == ["closer"]


def test_every_start_of_a_word_finds_it_while_typing(notes, index):
    for end in range(3, 10):
        assert names(index, "migration"[:end], typing=True) == ["migrations"]


def test_any_text_is_a_query(notes, index):
    syntax = st.sampled_from(
        [*"\"'-*^:+(){}\\\0", " AND ", " NEAR(", "title:", "книг", "图", "jam"]
    )

    @given(st.lists(syntax | st.text(st.characters(codec="utf-8"), max_size=5)), st.booleans())
    def check(parts, typing):
        for hit in recall(index, "".join(parts), typing=typing):
            assert 0 < hit.coverage <= 1
            assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.snippet_marks)

    check()
    trace = 'Traceback:\n  File "a.py", line 3, in retry_with_backoff\n' * 5000
    assert names(index, trace)[0] == "code"


def test_a_hit_shows_its_best_passage(notes, index):
    filler = "## Other things\n\n" + "Nothing about it here.\n" * 400
    write(notes / "long.md", f"{filler}## Frost\n\nCover the **dahlia tubers** in straw.\n{filler}")
    index.refresh()
    (hit,) = recall(index, "covering dahlias")
    assert hit.snippet.startswith("Cover the dahlia tubers in straw.")
    assert [hit.snippet[start:end] for start, end in hit.snippet_marks] == ["Cover", "dahlia"]
    assert hit.line == 405


def test_titles_and_phrases_count(notes, index):
    write(notes / "apart.md", "Water in the morning. The butt is by the shed.")
    write(notes / "together.md", "In the morning. The water butt is by the shed.")
    write(notes / "water butt.md", "It is by the shed.")
    index.refresh()
    assert names(index, "water butt")[:3] == ["water butt", "together", "apart"]


def test_filters(root, notes, index):
    write(root / "_reverie/core/2.memory.md", "Damsons")
    write(notes / "features/press.md", "Damsons")
    write(root / "_reverie/state/pick.md", "---\nstatus: todo\n---\nDamsons")
    write(
        root / "_reverie/core/CHANGELOG.json", [{"description": "Damsons"}, {"summary": "Damsons"}]
    )
    index.refresh()
    kinds = sorted(hit.kind for hit in recall(index, "damsons"))
    assert kinds == ["changelog", "changelog", "core", "feature", "note", "task"]
    assert names(index, "damsons", kinds=["task"]) == ["pick"]
    assert names(index, "damsons", tags=["#fruit"]) == ["windows"]
    assert names(index, "damsons", tags=["ja"]) == []
    assert names(index, "damsons", folder="_reverie/Knowledge/features/") == ["press"]


def test_it_gives_the_same_hits_as_a_fresh_build(root, notes, index):
    rng, words = random.Random(2), ["quince", "sloe", "图书", "rowanBerry", "hazel"]
    for step in range(40):
        file = notes / f"n{rng.randrange(5)}.md"
        if rng.random() < 0.25:
            file.unlink(missing_ok=True)
        else:
            write(file, " ".join(rng.choices(words, k=rng.choice([3, 2000]))))
        index.refresh([f"_reverie/knowledge/{file.name}"])
        kept = recall(index, " ".join(words))
        if step % 8 == 7:
            index.close()
            cache_file(index.vault).unlink()
            assert recall(index, " ".join(words)) == kept != []


def test_words_that_are_everywhere_still_rank(root, notes, index):
    for number in range(1700):
        write(
            notes / f"bulk/{number}.md",
            f"---\nname: {'Soil' if number % 5 else 'Bed'} {number}\n---\nsoil mulch",
        )
    write(notes / "rare.md", "soil and vermiculite")
    index.refresh()
    assert names(index, "soil vermiculite")[0] == "rare"
    assert all(hit.title.startswith("Soil") for hit in recall(index, "soil"))
    assert len(names(index, "mulch")) == 10


def test_a_junk_or_locked_cache_costs_only_time(root, notes, index):
    expected = recall(index, "orchard")
    index.close()
    cache_file(index.vault).write_bytes(b"junk" * 9999)
    assert recall(index, "orchard") == expected
    other = sqlite3.connect(cache_file(index.vault))
    other.execute("BEGIN IMMEDIATE")
    write(notes / "new.md", "espalier")
    index.refresh()
    inode = cache_file(index.vault).stat().st_ino
    assert names(index, "espalier") == ["new"]
    assert cache_file(index.vault).stat().st_ino == inode, "a busy cache is not a damaged one"
    other.close()


def test_a_deadline_stops_the_indexing(root, notes):
    late = open_index(open_vault(root), deadline=0.5)
    time.sleep(0.5)
    with pytest.raises(TooSlowError):
        recall(late, "orchard")


def test_results_so_far_need_no_waiting_and_leave_out_what_is_gone(notes, index):
    assert recall(index, "orchard", so_far=True) == []
    assert not FullText(index).is_filling()
    assert names(index, "orchard") == ["migrations"]
    (notes / "migrations.md").unlink()
    for number in range(1150):
        write(notes / f"{number:04}.md", "An orchard.")
    index.refresh()
    assert names(index, "orchard", so_far=True) == []
    assert FullText(index).is_filling()
    assert 0 < len(names(index, "orchard", top=2000, so_far=True)) < 1150
    assert len(names(index, "orchard", top=2000)) == 1150
    assert not FullText(index).is_filling()


@pytest.mark.parametrize("has_cache", [True, False])
def test_thousands_of_changed_files_are_all_taken_in(root, notes, has_cache):
    if not has_cache:
        shutil.rmtree(folder := cache_file(open_vault(root)).parent, ignore_errors=True)
        write(folder, "Not a folder.")
    for word in ("quince", "loquat"):
        for number in range(1100):
            write(notes / f"🍐 '{number}'.md", f"A {word}.")
        index = open_index(open_vault(root))
        assert len(names(index, word, top=2000)) == 1100
    assert names(index, "quince") == []


def test_the_command(root, notes, reverie):
    before = snapshot(root)
    (hit,) = json.loads(reverie("recall", "--dry-run", "--top", "1", "--json").stdout)
    assert hit["path"] == "_reverie/knowledge/sharp.md"
    assert "_reverie/knowledge/windows.md:" in reverie("recall", "jam", "--kind", "note").stdout
    assert reverie("recall", "*", "--json").stdout == "[]\n"
    assert snapshot(root) == before


@pytest.mark.parametrize("typing", [False, True])
@pytest.mark.parametrize(
    ("query", "guessed"),
    [
        ("orchad", ["orchad"]),
        ("twice pedlars", ["pedlars"]),
        ("бибилотека", ["бибилотека"]),
        ("библиотеками", []),
        ("migrating", []),
        ("orch", []),
        ("creme brul", []),
        ("orchard xylophone", []),
    ],
)
def test_a_word_for_which_another_stood_in_is_named(notes, index, query, guessed, typing):
    assert recall(index, query, typing=typing)[0].guessed == guessed


def test_a_guess_is_owned_up_to(notes, reverie):
    assert "No result has “pedlars”" in reverie("recall", "pedlars").stderr
    assert reverie("recall", "medlars").stderr == ""


@pytest.mark.parametrize("typing", [False, True])
def test_a_slip_in_a_word_with_a_short_stem_finds_that_word(notes, index, typing):
    meant = {"cahce": "cache", "tabel": "table", "memroy": "memory", "tetsing": "testing"}
    meant |= {"pasre": "parse", "savign": "saving", "ntoes": "notes", "agnets": "agents"}
    for word in (*meant.values(), "label", "parent", "navigator", "agnostic"):
        write(notes / f"words/{word}.md", "Text.")
    index.refresh()
    folder = "_reverie/knowledge/words"
    assert {it: names(index, it, folder=folder, typing=typing) for it in meant} == {
        slip: [word] for slip, word in meant.items()
    }
