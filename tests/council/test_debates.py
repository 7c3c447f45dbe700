import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from reverie.council.debate import Persona
from reverie.council.desk import Desk
from reverie.council.editing import create_debate, delete_debate, set_council
from reverie.errors import ReverieError
from reverie.vault.location import open_vault
from tests.support.agents import (
    NEVER,
    PATIENCE,
    PERSONAS,
    REPORT,
    addressed,
    app,
    model,
    tool,
    turn,
    whole_debate,
    working_in,
)
from tests.support.processes import REVERIE, until
from tests.support.vaults import read, read_json, snapshot, write

QUESTION = "Oak or wire: which fence?"
SEATS = [f"--persona={name}={brief}" for name, brief in PERSONAS.items()]


def listed(reverie):
    return json.loads(reverie("council", "list", "--json").stdout)


def sent_to(client, name, number):
    needles = addressed(name, number).values()
    return [text for text in client.sent() if all(needle in text for needle in needles)]


def test_round_one_is_blind_and_round_two_is_not(root, user, reverie):
    with model(user, whole_debate()) as client:
        done = reverie("council", "run", QUESTION, "--fact", "The soil is wet.")
    assert done.stdout.startswith("## Verdict\n\nBuild it of **oak**.")
    for name, other in (("Gardener", "Treasurer"), ("Treasurer", "Gardener")):
        [first], [second] = sent_to(client, name, 1), sent_to(client, name, 2)
        assert "The soil is wet." in first
        assert other not in first
        assert PERSONAS[other] not in first
        assert f"{other}-1-argument" in second
        assert f"{other}-2-argument" not in second

    [debate] = listed(reverie)
    assert (debate["stage"], debate["verdict"]) == ("complete", "Build it of oak.")
    assert f"This run cost ${debate['cost']:.4f}" in done.stderr
    folder = root / debate["path"]
    [entry] = read_json(folder.parent / "index.json")
    assert (entry["topic"], entry["status"], entry["current_round"]) == (QUESTION, "complete", 2)
    assert read_json(folder / "verdicts.json")["rounds"]["1"]["treasurer"]["stance"] == "B"
    turns = read(folder / "gardener/report.md")
    assert turns.index("## Round 2") < turns.index("## Round 1")
    shown = reverie("council", "show", QUESTION).stdout
    assert "- Treasurer (Wire): Treasurer in round 1" in shown
    as_saved = reverie("council", "show", QUESTION, "--json").stdout
    for file in folder.rglob("*.*"):
        write(file, "\ufeff" + read(file).replace("\n", "\r\n"))
    assert reverie("council", "show", QUESTION, "--json").stdout == as_saved

    note = reverie("council", "promote", debate["id"]).stdout.strip()
    assert note == "_reverie/knowledge/decision-oak-or-wire-which-fence.md"
    assert "Build it of **oak**." in read(root / note)
    assert reverie("council", "promote", debate["id"]).stdout.strip() == note


def test_an_interrupted_debate_resumes_unpaid_and_still_blind(root, user, reverie):
    # The first to be seated never answers, so the second can only finish by running beside it.
    with model(user, [turn("Gardener", 1, delay=NEVER), turn("Treasurer", 1)]):
        command = [REVERIE, "council", "run", QUESTION, *SEATS]
        with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("Treasurer in round 1" in line for line in process.stderr)
                [debate] = listed(reverie)
                assert debate["stage"] == "running"
                assert "is running" in reverie("council", "resume", QUESTION, fails=True).stderr
            finally:
                process.send_signal(signal.SIGINT)
            assert f"reverie council resume {debate['id']}" in process.stderr.read()
        until(lambda: not working_in(root))
    assert listed(reverie)[0]["stage"] == "interrupted"

    draft = Desk(open_vault(root), debate["id"]).folder / "1-treasurer.md"
    assert "Treasurer-1-argument" in read(draft)
    looks = [
        tool("Read", file_path=str(draft)),
        tool("Read", file_path=str(root / debate["path"] / "treasurer/context-and-persona.md")),
        tool("Grep", pattern="argument|purse", output_mode="content"),
    ]
    replies = [{"match": addressed("Gardener", 1), "tools": looks}, *whole_debate()]
    with model(user, replies) as client:
        reverie("council", "resume", debate["id"])
    assert sent_to(client, "Treasurer", 1) == []
    _, after_looking = sent_to(client, "Gardener", 1)
    assert "Treasurer-1-argument" not in after_looking
    assert PERSONAS["Treasurer"] not in after_looking
    assert "Treasurer-1-argument" in sent_to(client, "Gardener", 2)[0]
    assert listed(reverie)[0]["stage"] == "complete"
    assert not draft.exists()


def test_a_failed_report_is_retried_alone(root, user, reverie):
    refusal = {"match": REPORT["match"], "error": {"status": 400}, "repeat": True}
    with model(user, [refusal, *whole_debate()]):
        failed = reverie("council", "run", QUESTION, *SEATS, "--rounds=1", fails=True)
    assert "could not answer" in failed.stderr
    with model(user, [{"text": "Oak, I think."}]) as client:
        report = reverie("council", "resume", QUESTION).stdout
    assert len([it for it in client.requests() if it["body"].get("tools")]) == 1
    assert report.startswith("## Verdict\n\nOak, I think.\n\n## Minority view")


def test_bad_requests_leave_nothing_behind(root, user, reverie):
    before = snapshot(root)
    assert "not installed" in reverie("council", "run", QUESTION, fails=True).stderr
    with model(user, []):
        for arguments, message in (
            ([" "], "needs a question"),
            ([QUESTION, "--rounds=9"], "from 1 to 5 rounds"),
            ([QUESTION, "--persona=Ann=x", "--persona=ann=y"], "Two personas are called"),
            ([QUESTION, "--model=--help"], "not the name of a model"),
        ):
            assert message in reverie("council", "run", *arguments, fails=True).stderr
    assert snapshot(root) == before


def test_quitting_the_app_ends_every_persona(root, user):
    with model(user, [{"delay": NEVER, "repeat": True}]) as client, app(root) as call:
        debate = call("council/create", question=QUESTION)["result"]
        personas = [{"name": name, "brief": brief} for name, brief in PERSONAS.items()]
        call("council/seat", debate=debate, personas=personas, options=[], rounds=1)
        call("council/run", debate=debate)
        until(lambda: all(sent_to(client, name, 1) for name in PERSONAS), PATIENCE)
        assert "is running" in call("council/delete", debate=debate, fails=True)
        call.process.terminate()
        call.process.wait(PATIENCE)
        until(lambda: not working_in(root))


def test_a_broken_file_is_named_and_deleting_can_be_undone(root):
    with app(root) as call:
        debate = call("council/create", question=f"{QUESTION}\r\n\r\n## More\r\nText")["result"]
        verdicts = write(root / f"_reverie/council/{debate}/verdicts.json", "{")
        page = call("council/debate", debate=debate)
        assert page["summary"]["topic"] == QUESTION
        assert "Text" in page["question_html"]
        assert "verdicts.json, line 1" in page["problems"][0]
        assert "verdicts.json" in call("council/run", debate=debate, fails=True)
        assert "no longer exists" in call("council/debate", debate="../state", fails=True)
        verdicts.unlink()
        before = snapshot(root)
        token = call("council/delete", debate=debate)["undo"]
        assert call("council") == []
        call("undo", token=token)
    assert snapshot(root) == before


def test_a_council_has_at_most_8_personas(root, index, reverie):
    seats = [Persona(f"Neighbour {n}", f"You live at number {n}.") for n in range(9)]
    before = snapshot(root)
    with pytest.raises(ReverieError, match="at most 8 personas"):
        create_debate(index, QUESTION, personas=seats)
    assert snapshot(root) == before
    create_debate(index, QUESTION, personas=seats[:8])
    assert len(listed(reverie)) == 1


def test_a_debate_that_is_being_edited_never_looks_as_if_it_ran(root):
    """Or its form would leave the screen, with what was being typed."""
    with app(root) as call, ThreadPoolExecutor() as pool:
        debate = call("council/create", question=QUESTION)["result"]

        def seat():
            for number in range(25):
                personas = [{"name": f"Hen {number}", "brief": ""}]
                call("council/seat", debate=debate, personas=personas, options=[], rounds=2)

        seating, stages = pool.submit(seat), set()
        while not seating.done():
            stages.add(call("council/debate", debate=debate)["summary"]["stage"])
        seating.result()
    assert stages == {"draft"}


def test_a_running_debate_cannot_be_changed(root, index):
    debate = create_debate(index, QUESTION).result
    with Desk(index.vault, debate).taken():
        before = snapshot(root)
        with pytest.raises(ReverieError, match="is running"):
            set_council(index, debate, [Persona("Hen", "")], [], 2)
        with pytest.raises(ReverieError, match="is running"):
            delete_debate(index, debate)
    assert snapshot(root) == before


def test_a_renamed_persona_keeps_its_file_when_the_form_saves_again(root, index):
    debate = create_debate(index, QUESTION, personas=[Persona("Hen", "Lays.")]).result
    folder = root / "_reverie/council" / debate
    [file] = (folder / "hen").iterdir()
    file.write_text(read(file) + "\n## Notes\n\nMine.\n")
    for brief in ("Lays.", "Pecks."):
        set_council(index, debate, [Persona("Goose", brief, slug="hen")], [], 2)
    assert "Pecks.\n\n## Notes\n\nMine.\n" in read(folder / "goose" / file.name)
