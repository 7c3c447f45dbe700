import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.notes import page, parts
from reverie.notes.render import Renderer, render

BEANS = "# Sow\nIn May.\n## Depth\nTwo inches. ^deep\n\n- a ^item\n- b\n# Pick\nIn July.\n"


@pytest.fixture
def index(vault_of):
    return vault_of({"Beans.md": BEANS, "map.png": "", "Map.canvas": "{}", "Loop.md": "![[Loop]]"})


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


@pytest.mark.parametrize(
    ("markdown", "part"),
    [
        ("==a **b**==", "<mark>a <strong>b</strong></mark>"),
        ("a == b == c", "a == b == c"),
        ("a %%x\ny%% b", "<p>a<br>\nb</p>"),
        ("`%%x%% ==y== [[z]] #t`", "<code>%%x%% ==y== [[z]] #t</code>"),
        ("$5 and $6", "<p>$5 and $6</p>"),
        ("$a<b$", '<span class="math">a&lt;b</span>'),
        ("> [!TIP]- T\n> b", '<details class="callout" data-callout="tip">'),
        ("> [!note]\n> > [!bug] In", 'data-callout="bug"'),
        ("![[map.png|30x20]]", 'data-file="map.png" alt="" width="30" height="20"'),
        ("|a|\n|-|\n|[[Beans\\|b]]|", 'data-path="Beans.md">b</a>'),
        ("[b](Beans.md#Sow)", 'data-anchor="Sow"'),
        ("[[Peas]]", "unresolved"),
        ("a^[b]", '<li data-footnote="1"><p>b</p>'),
        ("#a/b #12 c#d", "#a/b</a> #12 c#d"),
        ("see https://a.example/b.", 'href="https://a.example/b"'),
        ("[[Beans|a < b & c]]", ">a &lt; b &amp; c</a>"),
        ("a List<String> here", "List&lt;String&gt; here"),
    ],
)
def test_obsidians_syntax(index, markdown, part):
    assert part in render(index, markdown)


@pytest.mark.parametrize(
    ("embed", "shown"),
    [
        ("Beans#Sow#depth", "Beans › Sow › depth Depth Two inches. a b"),
        ("Beans#^deep", "Beans › ^deep Two inches."),
        ("Beans#^item", "Beans › ^item a"),
        ("Beans#Eat", "Beans › Eat names a part that the note does not have."),
        ("Loop", "Loop Loop is already shown here."),
        ("Map.canvas", "Map.canvas is a canvas that Reverie does not draw."),
        ("../../etc/hostname", "../../etc/hostname is not in this vault."),
    ],
)
def test_embeds(index, embed, shown):
    assert words(render(index, f"![[{embed}]]")) == shown


def test_embeds_that_multiply_are_cut_short(vault_of):
    index = vault_of({f"{n}.md": f"![[{n + 1}]]\n" * 30 for n in range(9)})
    assert page.show(index, "0.md").html.count('class="embed"') <= 200


PIECES = [
    "[[",
    "]]",
    "![[",
    "Beans",
    "|",
    "#",
    "^",
    "[",
    "]",
    "(",
    ")",
    "`",
    "```",
    "$",
    "%%",
    "==",
]
PIECES += [
    "\n",
    "\n\n",
    "> ",
    "[!a]",
    "- ",
    "[ ] ",
    "\t",
    "é",
    "\0",
    "\\",
    '"',
    "<",
    ">",
    "<img src=",
    " onerror=x ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_renders_with_nothing_that_runs_or_loads(index, text):
    html = re.sub('"[^"<>]*"', '""', Renderer(index).html(text, 1))
    assert not re.search(r"<[^>]* (src|on\w+)=", html)


def test_a_long_note_is_cut_without_losing_a_line():
    body = "".join(f"Line {n}\n\n" for n in range(30_000))
    pieces = parts.split(body, 5)
    assert len(pieces) > 1
    assert "".join(it.text for it in pieces) == body
    assert all(it.text.startswith(f"Line {(it.line - 5) // 2}\n") for it in pieces)


def test_an_sql_file_is_one_fence(vault_of):
    shown = page.show(vault_of({"db.sql": "\ufeffSELECT 1;\r\n```\r\n<b>"}), "db.sql")
    assert shown.html == '<pre data-language="sql"><code>SELECT 1;\n```\n&lt;b&gt;\n</code></pre>\n'
