"""Writing a debate's files. Each function works inside a transaction, on the files as they are."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime

from reverie.council import debate as names
from reverie.council import texts
from reverie.council.debate import Debate, DebateOption, Persona, Turn
from reverie.council.reading import outline, parse_verdicts
from reverie.errors import FormatError, UnreadableFileError
from reverie.formats import dates, frontmatter, json_text
from reverie.formats.frontmatter_edit import Edits, Remove, new_block, set_keys
from reverie.formats.text import file_stem, newline_of, split_commas
from reverie.formats.yaml_style import scalar
from reverie.vault.writing import Files, reading

_LISTED = ("topic", "status", "promoted_to_knowledge", "created_at", "updated_at")


def _with_yaml(text: str, lines: Sequence[str]) -> str:
    """For values that `set_keys` cannot write: booleans, and lists of mappings."""
    end = frontmatter.read(text).yaml_end
    return text[:end] + "".join(line + newline_of(text) for line in lines) + text[end:]


def _append(files: Files, path: str, text: str, *, start: str = "") -> None:
    old = files.read(path) or start
    gap = "\n" * (2 - min(2, old[len(old.rstrip("\r\n")) :].count("\n")))
    files.write(path, old + (gap + text).replace("\n", newline_of(old)))


def write_new(files: Files, debate: Debate) -> None:
    head = new_block(
        {
            "id": debate.id,
            "topic": debate.topic,
            "status": names.CREATED,
            "rounds_planned": debate.rounds_planned,
            "current_round": 0,
            "personas": [],
            "promoted_to_knowledge": None,
            "created_at": dates.today(),
            "updated_at": dates.today(),
        }
    )
    body = texts.with_section("", "Question", debate.question)
    body = texts.with_section(body, "Constraints & Known Facts", debate.facts).rstrip() + "\n"
    head = _with_yaml(head, ["interrupt_between_rounds: false"])
    files.write(debate.path(names.DEBATE_FILE), head + body)
    list_in_index(files, debate)


def update(files: Files, debate: Debate, edits: Edits) -> None:
    stamped = {**edits, "updated_at": dates.today()}
    files.edit(debate.path(names.DEBATE_FILE), lambda text: set_keys(text, stamped))
    list_in_index(files, debate)


def add_cost(files: Files, debate: Debate, cost: float) -> None:
    update(files, debate, {"cost_usd": round((outline(files, debate.id).cost or 0) + cost, 4)})


def list_in_index(files: Files, debate: Debate) -> None:
    """Mirror `debate.md` for other programs. Reverie reads the folders, so a broken list can wait."""
    path = files.vault.in_home(f"{names.FOLDER}/index.json")
    with suppress(FormatError, UnreadableFileError):
        text = files.read(path)
        entries = [] if text is None else json_text.parse(text)
        if not isinstance(entries, list):
            return
        own = next((e for e in entries if isinstance(e, dict) and e.get("id") == debate.id), None)
        if (source := files.read(debate.path(names.DEBATE_FILE))) is None:
            entries = [entry for entry in entries if entry is not own]
        else:
            if own is None:
                entries.insert(0, own := {"id": debate.id})
            head = frontmatter.read(source)
            own |= {key: head.string(key) for key in _LISTED}
            for key in ("rounds_planned", "current_round"):
                own[key] = int(count) if (count := head.string(key) or "").isdecimal() else 0
        files.write(path, json_text.rewrite(text, entries))


def write_options(files: Files, debate: Debate, options: list[DebateOption]) -> None:
    if options == debate.options:
        return
    lines = ["options:"] * bool(options)
    for option in options:
        lines += [f"  - key: {option.key}", f"    label: {scalar(option.label)}"]
    files.edit(
        debate.path(names.DEBATE_FILE),
        lambda text: _with_yaml(set_keys(text, {"options": Remove.KEY}), lines),
    )


def write_personas(files: Files, debate: Debate, personas: Sequence[Persona]) -> None:
    """A persona that comes with its slug keeps whatever else its file holds."""
    before = {it.slug: it for it in debate.personas}
    old_texts = {slug: files.read(debate.path(slug, names.PERSONA_FILE)) for slug in before}
    for slug in before:
        files.write(debate.path(slug, names.PERSONA_FILE), None)
    slugs = []
    for given in personas:
        new = replace(given, name=" ".join(given.name.split()), model=given.model or None)
        new.aspects = split_commas(",".join(given.aspects))
        # A form that has saved a new name may still hold the slug of the old one.
        slug = file_stem(new.name) if new.slug and new.slug not in before else new.slug
        old, text = before.get(slug), old_texts.get(slug)
        slugs.append(old.slug if old and old.name == new.name else file_stem(new.name))
        values = {"name": new.name, "model": new.model, "aspects": new.aspects}
        if not (old and text):
            old, text = replace(new, brief="\0"), new_block({**values, "round_entries": 0})
        text = set_keys(text, {k: v for k, v in values.items() if v != getattr(old, k)})
        if new.brief != old.brief:
            block = frontmatter.read(text)
            text = block.with_body(texts.with_section(block.body, "Persona", new.brief))
        files.write(debate.path(slugs[-1], names.PERSONA_FILE), text)
    update(files, debate, {"personas": slugs})


def _log(files: Files, debate: Debate, title: str, line: str) -> None:
    entry = f"## {title} — {dates.today()}\n- {line}\n"
    _append(files, debate.path(names.LOG_FILE), entry, start=f"# Round log — {debate.id}\n")


def begin_round(files: Files, debate: Debate, number: int) -> None:
    status = f"round_{number}_running"
    title = f"Round {number} {'resumed' if debate.status == status else 'started'}"
    update(files, debate, {"status": status, "current_round": number})
    _log(files, debate, title, "Personas: " + ", ".join(it.slug for it in debate.personas))


def end_round(files: Files, debate: Debate, number: int, turns: Mapping[str, Turn]) -> None:
    for slug, turn in turns.items():
        _write_turn(files, debate, number, slug, turn)
        _note_context(files, debate, number, slug)
    _write_verdicts(files, debate, number, turns)
    update(files, debate, {"status": f"round_{number}_complete"})
    line = f"All {len(debate.personas)} personas submitted reports."
    _log(files, debate, f"Round {number} complete", line)


def _write_turn(files: Files, debate: Debate, number: int, slug: str, turn: Turn) -> None:
    path = debate.path(slug, names.TURNS_FILE)
    with reading(path):
        block = frontmatter.read(files.read(path) or new_block({"persona": slug}))
        body = texts.with_round_on_top(block.body, number, dates.today(), turn.text)
        files.write(path, set_keys(block.with_body(body), {"rounds_completed": number}))


def _note_context(files: Files, debate: Debate, number: int, slug: str) -> None:
    """A persona's file tells which positions it was shown."""
    path = debate.path(slug, names.PERSONA_FILE)
    if files.read(path) is None:
        return
    files.edit(path, lambda text: set_keys(text, {"round_entries": number}))
    earlier = debate.turns.get(number - 1, {}).items()
    if seen := "".join(f"\n### {it}\n\n{turn.headline}\n" for it, turn in earlier if it != slug):
        _append(files, path, f"## Round {number} — Cross-context loaded\n{seen}")


def _write_verdicts(files: Files, debate: Debate, number: int, turns: Mapping[str, Turn]) -> None:
    path = debate.path(names.VERDICTS_FILE)
    with reading(path):
        verdicts = parse_verdicts(text := files.read(path))
    verdicts["options"] = verdicts.get("options") or [asdict(it) for it in debate.options]
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    for slug, turn in turns.items():
        said = {key: getattr(turn, key) for key in ("stance", "conviction", "headline")}
        said |= {"concession": turn.concession} if turn.concession else {}
        verdicts["rounds"].setdefault(str(number), {})[slug] = {**said, "at": now}
    files.write(path, json_text.rewrite(text, verdicts))


def write_report(files: Files, debate: Debate, report: str) -> None:
    head = new_block(
        {
            "debate_id": debate.id,
            "topic": debate.topic,
            "synthesized_at": dates.today(),
            "personas": [persona.slug for persona in debate.personas],
            "rounds": len(debate.turns),
        }
    )
    files.write(debate.path(names.REPORT_FILE), f"{head}\n{report}\n")
    update(files, debate, {"status": names.COMPLETE})
    _log(files, debate, "Synthesis complete", f"The report is in {names.REPORT_FILE}.")
