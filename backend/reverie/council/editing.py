"""What a person does to a debate: open one, choose its personas, promote its verdict, delete it."""

from collections.abc import Sequence

from reverie.council import debate as names
from reverie.council import records, texts
from reverie.council.debate import Debate, Persona
from reverie.council.desk import Desk
from reverie.council.reading import read_debate, whole_debate
from reverie.council.texts import Section
from reverie.errors import ReverieError
from reverie.formats.text import file_stem
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.memory.knowledge import KNOWLEDGE, slug_of, write_note
from reverie.tasks.edit import new_id
from reverie.vault.writing import Files

_LONGEST_QUESTION = 100_000
_NAME_WORDS = 10


def has_begun(debate: Debate, desk: Desk) -> bool:
    return bool(debate.turns or debate.report or desk.turns(debate, 1))


def refuse_if_begun(debate: Debate, desk: Desk) -> None:
    if has_begun(debate, desk):
        raise ReverieError("This debate has begun, so its personas are settled.")


def create_debate(
    index: Index,
    question: str,
    facts: str = "",
    rounds: int = 2,
    personas: Sequence[Persona] = (),
    options: Sequence[str] = (),
) -> Saved[str]:
    if not question.strip():
        raise ReverieError("A debate needs a question.")
    if len(question) + len(facts) > _LONGEST_QUESTION:
        raise ReverieError("The question and its facts pass the limit of 100,000 characters.")
    names.check_rounds(rounds)
    names.check_personas(personas)
    debate_id = new_id("council")
    topic = texts.topic_of(question)

    def work(files: Files) -> str:
        folder = files.vault.in_home(f"{names.FOLDER}/{debate_id}")
        debate = Debate(debate_id, folder, topic, rounds_planned=rounds)
        debate.question, debate.facts = question, facts
        records.write_new(files, debate)
        records.write_options(files, debate, names.lettered(options))
        records.write_personas(files, debate, personas)
        return debate_id

    return save(index, work)


def set_council(
    index: Index, debate_id: str, personas: Sequence[Persona], options: Sequence[str], rounds: int
) -> Saved[None]:
    names.check_rounds(rounds)
    names.check_personas(personas)
    desk = Desk(index.vault, debate_id)

    def work(files: Files) -> None:
        desk.refuse_if_taken()
        debate = whole_debate(files, debate_id)
        refuse_if_begun(debate, desk)
        if list(options) != [option.label for option in debate.options]:
            records.write_options(files, debate, names.lettered(options))
        records.write_personas(files, debate, personas)
        records.update(files, debate, {"rounds_planned": rounds})

    return _tidied(index, save(index, work))


def promoted_note(files: Files, debate: Debate) -> str | None:
    """The path of the note that the verdict became, if that is still there."""
    slug = (debate.promoted_to or "").removeprefix(f"{KNOWLEDGE}/").removesuffix(".md")
    path = files.vault.in_home(f"{KNOWLEDGE}/{slug}.md")
    return path if slug and ".." not in slug and (files.vault.root / path).is_file() else None


def promote(index: Index, debate_id: str) -> Saved[str]:
    """Make a knowledge note of the report. Returns its path."""

    def work(files: Files) -> str:
        debate = read_debate(files, debate_id)
        if debate.report is None:
            raise ReverieError(next(iter(debate.problems), "This debate has no verdict yet."))
        if path := promoted_note(files, debate):
            return path
        verdict, rest = texts.verdict_of(debate.report)
        appendix = texts.named(rest, "Appendix")
        source = f"From a council's debate: [[{debate.path(names.REPORT_FILE)[:-3]}|its report]]."
        parts = [Section("Verdict", verdict), *(it for it in rest if it is not appendix)]
        path = write_note(
            files,
            f"Decision: {debate.topic}",
            f"{source}\n\n{texts.joined(parts)}",
            description=texts.first_line(verdict),
            tags=["decision", "council"],
            file_name="-".join(["decision", *file_stem(debate.topic).split("-")[:_NAME_WORDS]]),
            properties={"type": "decision", "source_debate": debate.id},
        )
        records.update(files, debate, {"promoted_to_knowledge": slug_of(index, path)})
        return path

    return save(index, work)


def delete_debate(index: Index, debate_id: str) -> Saved[None]:
    """Only its Markdown and JSON go, which undo can bring back."""
    root = index.vault.root

    def work(files: Files) -> None:
        Desk(index.vault, debate_id).refuse_if_taken()
        debate = read_debate(files, debate_id)
        if (root / debate.folder).is_symlink():
            raise ReverieError(f"{debate.folder} is a symbolic link. Delete it yourself.")
        for file in (root / debate.folder).rglob("*"):
            if file.suffix in (".md", ".json") and file.is_file():
                files.write(file.relative_to(root).as_posix(), None)
        records.list_in_index(files, debate)

    return _tidied(index, save(index, work))


def _tidied(index: Index, saved: Saved[None]) -> Saved[None]:
    """Remove the folders that were left empty."""
    for change in saved.changes:
        folder = (index.vault.root / change.path).parent
        while folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()):
            folder.rmdir()
            folder = folder.parent
    return saved
