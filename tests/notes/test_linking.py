import pytest

from reverie.formats import markup
from reverie.notes import browsing, suggestions
from reverie.notes.connections import Mention, connections
from reverie.notes.links import Resolver

PATHS = ["Soil.md", "veg/Soil.md", "veg/Beans.md", "fruit/deep/Beans.md", "v1.2.md", "veg/map.png"]


@pytest.mark.parametrize(
    ("source", "written", "meant"),
    [
        ("veg/Beans.md", "soil", "Soil.md"),
        ("veg/Beans.md", "./Soil", "veg/Soil.md"),
        ("Soil.md", "Beans", "veg/Beans.md"),
        ("fruit/Plan.md", "Beans", "fruit/deep/Beans.md"),
        ("Soil.md", "deep/Beans#Sow|x", "fruit/deep/Beans.md"),
        ("Soil.md", "/Beans", None),
        ("Soil.md", "../Soil", None),
        ("Soil.md", "v1.2", "v1.2.md"),
        ("Soil.md", "map", None),
        ("Soil.md", "MAP.png", "veg/map.png"),
        ("Soil.md", "#Top", "Soil.md"),
    ],
)
def test_a_wikilink_resolves_as_in_obsidian(source, written, meant):
    assert Resolver(PATHS, is_obsidian=True).resolve(source, markup.wikilink(written)) == meant


def test_backlinks_quote_their_lines(vault_of):
    plan = "---\r\nup: '[[Beans]]'\r\n---\r\n- [ ] Beans: sow **the** [[beans|Beans]] in May\r\n`[[Beans]]`"
    found = connections(
        vault_of({"Beans.md": "[[Peas]] [[Plan]] [[#x]]", "Plan.md": plan}), "Beans.md"
    )
    [backlink] = found.backlinks
    assert backlink.mentions[0] == Mention(2, "up: ", "Beans", "")
    assert backlink.mentions[1] == Mention(4, "Beans: sow the ", "Beans", " in May")
    assert [(it.name, it.path) for it in found.unresolved] == [("Peas", "Peas.md")]


def test_tags_nest_and_ignore_case(vault_of):
    files = {
        "a.md": "#Veg/beans #veg/peas #2024 `#no`",
        "b.md": "---\ntags: veg, x\n---\n",
        "c.md": "#vegan",
    }
    index = vault_of(files)
    counts = {it.tag.lower(): it.count for it in browsing.tags(index)}
    assert counts == {"veg": 2, "veg/beans": 1, "veg/peas": 1, "vegan": 1, "x": 1}
    assert [it.path for it in browsing.tagged(index, "VEG")] == ["a.md", "b.md"]


def test_a_title_and_its_file_name_are_suggested_once(vault_of):
    index = vault_of({"seed-list.md": "---\ntitle: Seed list\naliases: [Seeds]\n---\n"})
    for typed, labels in ("seed", ["Seeds", "Seed list"]), ("seed-", ["seed-list"]):
        assert [it.label for it in suggestions.links(index, "", typed)] == labels


def test_suggestions_know_aliases_headings_and_blocks(vault_of):
    beans = "---\naliases: [Haricots]\n---\n## Sow\nDeep. ^depth\n"
    index = vault_of({"veg/Beans.md": beans, "veg/Soil.md": "", "Soil.md": ""})

    def offered(typed):
        return [it.text for it in suggestions.links(index, "Soil.md", typed)]

    assert offered("hari") == ["Beans|Haricots"]
    assert offered("soil") == ["veg/Soil", "Soil"]
    assert offered("Beans#") == ["Beans#Sow"]
    assert offered("Beans#^") == ["Beans#^depth"]


def test_a_lead_is_the_first_prose_without_comments(vault_of):
    index = vault_of({"a.md": "# Head\n\nSow %%secret%% **[[Beans|them]]**[^1] now.\n\nLater."})
    assert index.notes["a.md"].lead == "Sow them now."
