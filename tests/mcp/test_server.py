"""The server, through the official SDK's client."""

import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor

from mcp import ClientSession, StdioServerParameters, stdio_client

from tests.support.processes import REVERIE
from tests.support.vaults import read, write


def converse(root, talk, *options):
    async def run():
        arguments = ["-C", str(root), "mcp", *options]
        server = StdioServerParameters(command=REVERIE, args=arguments, env=dict(os.environ))
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()

            async def ask(tool, **given):
                result = await session.call_tool(tool, given)
                return "refused: " * result.is_error + result.content[0].text

            await talk(ask, [tool.name for tool in (await session.list_tools()).tools])

    # After a browser test, Playwright's event loop holds this thread.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, run()).result()


def test_an_agent_reads_and_edits_the_memory(root, state):
    write(root / "private.txt", "Not a note.")

    async def talk(ask, _tools):
        assert "Mend the fence" in await ask("snapshot")
        assert "Saved views: All Tasks, Sprint" in await ask("list_tasks")
        sprint = await ask("list_tasks", view="Sprint")
        assert "Paint the gate" in sprint
        assert "Sort seeds" not in sprint

        await ask("create_task", title="Net cherries", fields={"priority": "high"})
        await ask("update_task", task="Net cherries", fields={"tags+": ["fruit"], "reach": 3})
        await ask("log_task", task="Net cherries", text="Bought a net.")
        task = read(state / "net-cherries.md")
        assert all(it in task for it in ("priority: high", "fruit", "reach: 3", "Bought a net."))

        await ask("create_note", title="Slugs", body="Copper tape.", tags=["pests"])
        await ask("add_to_note", note="Slugs", section="Also", text="Eggshells.")
        assert "_reverie/knowledge/slugs.md" in await ask("recall", query="eggshells")
        write(root / "_reverie/knowledge/long.md", "a" * 40_000 + "The end.")
        assert (await ask("read", note="long")).endswith("offset=40000.]")
        assert await ask("read", note="long", offset=40_000) == "The end."

        soul = write(root / "_reverie/core/0.soul.md", "---\nname: Garden\n---\n")
        await ask("add_to_note", note="soul", section="Rules", text="No peat.")
        assert "No peat." in read(soul)

        assert (await ask("read", note="private.txt")).startswith("refused: ")
        refusal = await ask("update_task", task="Nothing", fields={"status": "todo"})
        assert "No task has the id" in refusal

    converse(root, talk)


def test_a_read_only_server_offers_no_edit(root):
    async def talk(ask, tools):
        assert {"snapshot", "recall", "read", "list_tasks"} <= set(tools)
        assert (await ask("create_task", title="No")).startswith("refused: ")

    converse(root, talk, "--read-only")


def test_whatever_names_a_task_or_note_can_be_read(root, state):
    text = "- [ ] Oil the shears\n"
    write(root / ".obsidian/app.json", {})
    write(root / "Jobs.md", text)

    async def talk(ask, _tools):
        key = re.search(r"Jobs\.md#\w+", await ask("list_tasks"))[0]
        for name in (key, "Oil the shears", "./Jobs.md", str(root / "Jobs.md")):
            assert await ask("read", note=name) == text
        for name in ("./_reverie/state/sort-seeds.md", str(state / "sort-seeds.md")):
            assert (await ask("log_task", task=name, text="Begun.")).startswith("Logged in")
        assert (await ask("recall", query="sheers")).startswith("No result has “sheers”")

    converse(root, talk)
