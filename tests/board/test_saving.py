import pytest

from reverie.board import saving
from reverie.board.views import card_props, find_view, list_views
from reverie.errors import ReverieError
from tests.support.vaults import SPRINT, read, read_json, view_config, write


@pytest.fixture
def shared(root):
    return root / "_reverie/overrides/board.json"


@pytest.fixture
def personal(state):
    return state / "board.local.json"


def view(index, name):
    index.refresh()
    return find_view(list_views(index), name)


def test_an_override_is_the_whole_config_and_lets_other_changes_through(index, shared, personal):
    before = read(shared)
    saving.save_view(index, "Sprint", "personal", {"groupBy": "priority"})
    assert read(shared) == before
    assert read_json(personal)["overrides"] == {
        "vsprint": view_config(SPRINT, groupBy="priority") | {"overridden": ["groupBy"]}
    }
    write(
        shared,
        before.replace('"manual"', '"due"').replace('"groupBy": "status"', '"groupBy": "version"'),
    )
    settings = view(index, "Sprint").settings
    assert (settings["groupBy"], settings["sortBy"]) == ("priority", "due")


def test_an_override_without_its_list_is_compared_with_the_shared_view(index, personal):
    config = view_config(SPRINT | {"status": {"inc": [], "exc": ["completed"]}}, sortBy="rice")
    write(personal, {"overrides": {"vsprint": config}})
    assert view(index, "Sprint").overridden == ["filters.status", "sortBy"]


def test_going_back_to_the_teams_value_ends_the_override(index, personal):
    saving.save_view(index, "Sprint", "personal", {"groupBy": "priority"})
    saving.save_view(index, "Sprint", "personal", {"groupBy": "status"})
    assert read_json(personal)["overrides"] == {}


def test_a_save_changes_only_the_given_field_of_the_file_as_it_is_now(index, shared):
    data = read_json(shared)
    data["future"] = data["views"][1]["colour"] = data["views"][1]["config"]["filters"]["odd"] = [1]
    data["views"] += [{"id": "vpulled", "name": "Pulled", "config": {"layout": "3d"}}, "not a view"]
    before = read(write(shared, data))
    saving.save_view(index, "all", "shared", {"sortBy": "due"})
    assert read(shared) == before.replace('"manual"', '"due"', 1)


def test_saving_named_fields_for_everyone_shares_no_other_override(index):
    saving.save_view(index, "Sprint", "personal", {"groupBy": "priority", "search": "private"})
    saving.save_view(index, "Sprint", "shared", {"groupBy": "version"})
    assert view(index, "Sprint").overridden == ["search"]
    assert view(index, "Sprint").settings["groupBy"] == "version"


def test_saving_a_tab_for_everyone_shares_what_it_shows(index, shared, personal):
    saving.save_view(index, "Sprint", "personal", {"groupBy": "priority"})
    saving.save_as_shown(index, "vsprint", "shared", {"sortBy": "due"})
    assert read_json(shared)["views"][1]["config"] == view_config(
        SPRINT, groupBy="priority", sortBy="due"
    )
    assert read_json(personal)["overrides"] == {}


def test_a_personal_view_moves_to_the_team(index, shared, personal):
    view_id = saving.save_view(index, "Mine", "personal", {}).result
    saving.save_view(index, "Mine", "shared", {})
    assert read_json(shared)["views"][2] == {
        "id": view_id,
        "name": "Mine",
        "removable": True,
        "config": view_config(),
    }
    assert read_json(personal)["localViews"] == []


def test_rename_copy_move_and_delete(index):
    saving.copy_view(index, "Sprint", "Copy", "shared", {})
    saving.rename_view(index, "Copy", "Next")
    saving.move_view(index, "Next", "all")
    saving.delete_view(index, "Sprint")
    assert [it.name for it in list_views(index)] == ["Next", "All Tasks"]
    assert view(index, "Next").settings["filters.version"].inc == ("@current",)
    with pytest.raises(ReverieError, match="cannot be deleted"):
        saving.delete_view(index, "all")
    with pytest.raises(ReverieError, match="already a view"):
        saving.rename_view(index, "Next", "all tasks")


@pytest.mark.parametrize(
    "broken", ['{"views": [{"id"', "<<<<<<< HEAD\n{}\n=======\n[]\n>>>>>>> b\n"]
)
def test_a_broken_shared_file_is_never_replaced_and_personal_views_work(index, shared, broken):
    write(shared, broken)
    with pytest.raises(ReverieError, match=r"board\.json, line 1"):
        saving.save_view(index, "New", "shared", {})
    saving.save_view(index, "Mine", "personal", {})
    assert view(index, "Mine").scope == "personal"
    assert read(shared) == broken


def test_card_properties_for_me_then_for_everyone(index, shared):
    saving.save_card_props(index, "personal", {"rice": True})
    assert (card_props(index)[0]["rice"], card_props(index)[1]) == (True, "personal")
    assert read_json(shared)["cardProps"] == {"rice": False}
    saving.save_card_props(index, "shared", {"rice": True})
    assert (card_props(index)[0]["rice"], card_props(index)[1]) == (True, "shared")
