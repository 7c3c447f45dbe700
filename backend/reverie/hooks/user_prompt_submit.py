"""UserPromptSubmit: what memory has to say about this prompt."""

from reverie.hooks.call import WAIT_SECONDS, Call
from reverie.snapshot.delivery import with_prompt
from reverie.vault import version_check


def handle(call: Call) -> str:
    vault, prompt = call.vault, call.text("prompt")
    if prompt.lstrip().startswith("<task-notification>"):  # A sub-agent's result, not a person.
        return ""
    version_check.start_if_due()
    return with_prompt(vault, call.payload, prompt, WAIT_SECONDS)
