import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import FormatError
from reverie.formats import conflict_markers
from reverie.formats.json_merge import ABSENT, merge

values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["", "a", "b"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "version", "date", "tasks", "inc"]), inner)
    ),
    max_leaves=8,
)


def entry(text, date="2030-01-01", **rest):
    return {"date": date, "type": "fix", "scope": "", "description": text, **rest}


@given(values, values)
def test_a_change_on_one_side_or_the_same_on_both_is_taken_whole(base, changed):
    for sides in ((changed, base), (base, changed), (changed, changed)):
        assert merge(base, *sides) == (changed, [])


@given(values, values, values)
def test_any_three_values_merge_and_each_clash_can_be_chosen(base, ours, theirs):
    _, clashes = merge(base, ours, theirs)
    chosen = merge(base, ours, theirs, {clash.key: "theirs" for clash in clashes})
    assert chosen[0] == merge(base, ours, theirs, otherwise="theirs")[0]


@given(st.data())
def test_changes_to_different_fields_all_arrive(data):
    base = [{"id": f"v{n}", "a": 0, "b": 0} for n in range(4)]
    wanted, sides = {item["id"]: dict(item) for item in base}, []
    for field in "ab":
        side = data.draw(st.permutations(copy.deepcopy(base)))
        for item in side:
            item[field] = wanted[item["id"]][field] = data.draw(st.integers(0, 1))
        wanted[field] = {"id": field}
        side.insert(data.draw(st.integers(0, 4)), {"id": field})
        sides.append(side)
    merged, clashes = merge(base, *sides)
    assert (clashes, len(merged)) == ([], 6)
    assert {item["id"]: item for item in merged} == wanted


@given(st.data())
def test_no_log_entry_is_lost_doubled_or_brought_back(data):
    base = [entry(f"old {n}") for n in range(4)]
    kept = [data.draw(st.sets(st.integers(0, 3))) for _ in range(2)]
    added = [[entry(f"{who} {n}") for n in range(data.draw(st.integers(0, 2)))] for who in "ab"]
    sides = [new + [base[n] for n in sorted(old)] for new, old in zip(added, kept, strict=True)]
    merged, clashes = merge(base, *sides)
    wanted = [*added[0], *added[1], *(base[n] for n in kept[0] & kept[1])]
    assert (sorted(merged, key=str), clashes) == (sorted(wanted, key=str), [])


def test_new_log_entries_come_newest_first():
    old, early, late = entry("old"), entry("early", "2030-01-02"), entry("late", "2030-01-03")
    assert merge([old], [early, old], [late, old]) == ([late, early, old], [])


def test_an_entry_without_an_id_is_followed_through_an_edit():
    merged = merge(
        [entry("It is shutt")], [entry("It is shut")], [entry("It is shutt", breaking=True)]
    )
    assert merged == ([entry("It is shut", breaking=True)], [])


def test_two_plans_of_one_version_are_one_release():
    ours = {"id": "rel_a", "version": "v3", "summary": "", "tasks": ["a"]}
    theirs = {"id": "rel_b", "version": "v3", "summary": "Ponds", "tasks": ["b"]}
    assert merge([], [ours], [theirs]) == ([ours | {"summary": "Ponds", "tasks": ["a", "b"]}], [])


def test_deleting_what_the_other_changed_is_a_clash():
    view = {"id": "v", "name": "Old"}
    _, [clash] = merge([view], [], [view | {"name": "New"}])
    assert (clash.place, clash.ours, clash.theirs["name"]) == (("New",), ABSENT, "New")


def test_true_is_not_one_and_a_command_is_one_value():
    assert merge({"a": 1}, {"a": 1, "b": 0}, {"a": True})[0]["a"] is True
    assert len(merge({"run": ["a"]}, {"run": ["a", "b"]}, {"run": ["a", "c"]})[1]) == 1


texts = st.lists(st.sampled_from(["a\n", "b\n", "c\n"]), min_size=1).map("".join)


@given(texts, texts)
def test_markers_give_back_both_sides(ours, theirs):
    assert conflict_markers.split(conflict_markers.joined(ours, theirs)) == (None, ours, theirs)


@pytest.mark.parametrize("text", ["<<<<<<< a\nx\n", "=======\n", "<<<<<<< a\n<<<<<<< b\n"])
def test_mangled_markers_are_refused(text):
    with pytest.raises(FormatError, match="mend it by hand"):
        conflict_markers.split(text)
