"""PreToolUse: send Explore to our own agent, and keep sleep's specialists to their files."""

from reverie.hooks.call import Call
from reverie.sleep.ownership import refusal

_USE_OURS = (
    "The built-in Explore agent is not given this project's memory. Send the same prompt to the "
    "reverie-explore agent, which reads the notes first."
)


def _is_built_in_explore(call: Call) -> bool:
    is_agent = call.text("tool_name") in ("Agent", "Task")
    if not is_agent or call.text("tool_input", "subagent_type").strip().lower() != "explore":
        return False
    from reverie.snapshot.agent_files import has_agent

    return not has_agent(call.vault, "Explore")


def handle(call: Call) -> dict[str, str] | None:
    reason = _USE_OURS if _is_built_in_explore(call) else refusal(call.payload)
    return {"permissionDecision": "deny", "permissionDecisionReason": reason} if reason else None
