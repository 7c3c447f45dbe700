import json

from reverie.mcp.tools import sleep as tools


def test_an_agent_adds_lists_and_removes_bookmarks_and_triggers(index):
    tools.add_trigger(index, "paint", "Prime first")
    assert "Prime first" in tools.add_bookmark(index, "Paint shop password: tulip7", 3, "task_gate")
    status = json.loads(tools.sleep_status(index))
    [bookmark], [trigger] = status["bookmarks"], status["triggers"]
    assert bookmark["message"] == "Paint shop password: [REDACTED]"
    tools.remove_bookmark(index, bookmark["id"])
    tools.remove_trigger(index, trigger["id"])
    status = json.loads(tools.sleep_status(index))
    assert (status["bookmarks"], status["triggers"], status["advice"]) == ([], [], None)
