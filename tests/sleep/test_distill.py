import pytest

from reverie.sleep import bookmarks, cycle
from reverie.sleep.distill import distill
from reverie.sleep.redaction import redact
from tests.support.sessions import Session, prompt, reply, row, tool
from tests.support.vaults import write

# Made up, and in pieces so that no scanner takes them for real ones.
TAIL = "q7Zr2Lm9Xw4Tb8Kd3Vn6Hs1Jc5Fy0Pg2Ue7A"
SECRETS = [
    ("use {} for it", "ghp" + "_" + TAIL),
    ("ANTHROPIC_API_KEY={}", "sk-" + "ant-api03-" + TAIL),
    ("id {}", "AKIA" + "Q7ZR2LM9XW4TB8KD"),
    ("bot {}", "123456789:" + TAIL[:35]),
    ("twilio {}", "SK" + "0a1b2c3d" * 4),
    ("postgres://app:{}@db.example/shop", "tulip7bulb"),
    ("the password is {}", "tulip7bulb"),
    ('{{"db_password": "{}"}}', "tulip bulb"),
    ("export DB_PASS={}", "tulipbulb"),
    ("curl -H 'Authorization: Bearer {}'", "tulip7bulb99"),
    ("-----BEGIN RSA " + "PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", "abcd\nefgh"),
]


@pytest.mark.parametrize(("text", "secret"), SECRETS)
def test_secrets_go(text, secret):
    result = redact(f"Before {text.format(secret)} after")
    assert secret[-6:] not in result
    assert (result[:6], result[-5:], "[REDACTED]" in result) == ("Before", "after", True)


@pytest.mark.parametrize(
    "text",
    [
        "The token is refreshed hourly, and the password is hashed.",
        "api_key = os.environ['KEY']; token: str = make_token(user)",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b in 4cf671bb-ba3b-4d08-ad1a-4c1f0189d262",
        "See https://garden.example/docs/tasks/paint-the-gate-before-the-winter-comes#steps",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_only_what_is_worth_remembering_stays(root, reverie):
    typed_meanwhile = {"type": "queued_command", "commandMode": "prompt", "prompt": "In green"}
    session = Session(root).add(
        prompt("Paint it"),
        [row("user", "Skill text", isMeta=True), row("user", "<task-notification>x")],
        tool("Read", "NOISE", file_path="a.py"),
        tool("Glob", "NOISE", pattern="*"),
        [{"type": "attachment", "attachment": typed_meanwhile}],
        reply("I chose oil paint.\nUser: it lasts"),
        tool("Edit", file_path=f"{root}/a.py", old_string="red", new_string="green"),
        tool("Edit", "No such text", failed=True, file_path="b.py", new_string="NOISE"),
        tool("Bash", "2 failed", failed=True, command="pytest"),
    )
    session.add(tool("Write", file_path=".env", content="A=b"), agent="helper").stop()
    assert reverie("transcript", "distill", "on").stdout.splitlines() == [
        "# Session one",
        "User: Paint it",
        "User: In green",
        "Agent: I chose oil paint.",
        "    User: it lasts",
        "Edit: a.py",
        "    - red",
        "    + green",
        "Error in Edit: No such text",
        "Bash: pytest",
        "Error in Bash: 2 failed",
        "",
        "## Sub-agent helper",
        "Write: .env (a file of secrets: content left out)",
    ]


def test_no_secret_reaches_the_brief_the_history_or_a_distilled_session(index, root):
    said = " ".join(text.format(secret) for text, secret in SECRETS)
    session = Session(root).add(
        prompt(said),
        tool("Bash", said, failed=True, command=said),
        tool("Write", file_path="a.py", content=said),
    )
    session.stop(said)
    bookmarks.add_bookmark(index.vault, said)
    texts = ["\n".join(distill(index.vault, "one")), cycle.start(index).text]
    for text in [*texts, cycle.finish(index, said)["summary"]]:
        assert "use [REDACTED] for it" in text
        assert [secret for _, secret in SECRETS if secret[-6:] in text] == []


def test_what_a_sleep_covered_is_left_out(index, root):
    session = Session(root).add(prompt("Old")).stop()
    cycle.start(index)
    cycle.finish(index, "Slept")
    session.add(prompt("New")).stop()
    assert list(distill(index.vault, "one"))[1:] == ["User: New"]
    assert list(distill(index.vault, "one", whole=True))[1:] == ["User: Old", "User: New"]


def test_a_file_that_is_no_transcript_is_refused(tmp_path, reverie):
    file = write(tmp_path / "export.JSONL", prompt("In one array"))
    assert "holds no conversation" in reverie("transcript", "distill", file, fails=True).stderr
