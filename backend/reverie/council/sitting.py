"""Running a debate from wherever it stands to its final report."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from reverie.agent.answer import Answer
from reverie.agent.briefing import briefing, leads
from reverie.agent.runner import Request, Runner
from reverie.council import debate as names
from reverie.council import prompts, records, replies, texts
from reverie.council.debate import Debate, Persona
from reverie.council.desk import REPORT, Desk
from reverie.council.editing import refuse_if_begun
from reverie.council.reading import whole_debate
from reverie.errors import ReverieError
from reverie.index.index import Index
from reverie.index.saving import save
from reverie.lazy import cached_property
from reverie.vault.writing import Files, transact

CHAIR = ""  # Who speaks while casting or synthesizing, in place of a persona's slug.


class Sitting:
    """`on_change` hears of every piece of an answer, and `on_step` of each finished step."""

    def __init__(
        self,
        index: Index,
        debate_id: str,
        on_change: Callable[[], None] = lambda: None,
        on_step: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.speaking: dict[str, Answer] = {}
        self.costs: list[float] = []
        self._index = index
        self._id = debate_id
        self._on_change, self._on_step = on_change, on_step
        self._runner = Runner(index.vault)
        self._desk = Desk(index.vault, debate_id)

    def stop(self) -> None:
        self._runner.stop()

    def cast(self, model: str | None = None) -> None:
        """Have personas suggested, in place of those that there are."""
        with self._seated() as debate:
            refuse_if_begun(debate, self._desk)
            reply = self._ask(debate, CHAIR, prompts.CASTING, prompts.matter(debate), model)
            personas, options = replies.cast_from(reply, model)

            def work(files: Files, now: Debate) -> None:
                records.write_personas(files, now, personas)
                records.write_options(files, now, now.options or names.lettered(options))

            self._save(work)
            self._on_step("Personas: " + ", ".join(persona.name for persona in personas))

    def run(self) -> None:
        with self._seated() as debate:
            if debate.report is None:
                check_ready(debate)
                for number in range(1, debate.rounds_planned + 1):
                    if (debate := self._debate()).yet_to_speak(number):
                        self._round(debate, number)
                self._synthesize()
            elif debate.status != names.COMPLETE:
                self._save(partial(records.update, edits={"status": names.COMPLETE}))

    @contextmanager
    def _seated(self) -> Iterator[Debate]:
        """The debate, once any edit that is under way has ended. Later ones are refused."""
        with self._desk.taken():
            yield transact(self._index.vault, lambda _: self._debate())[0]

    def _debate(self) -> Debate:
        """Read afresh at each step, so that a fact added meanwhile reaches the next round."""
        return whole_debate(Files(self._index.vault), self._id)

    def _save(self, work: Callable[[Files, Debate], None]) -> None:
        save(self._index, lambda files: work(files, self._debate()))
        self._on_change()

    def _round(self, debate: Debate, number: int) -> None:
        self._save(partial(records.begin_round, number=number))
        finished = self._desk.turns(debate, number)
        waiting = [it for it in debate.yet_to_speak(number) if it.slug not in finished]
        self._on_step(f"Round {number} of {debate.rounds_planned}")
        with ThreadPoolExecutor(names.MOST_PERSONAS) as pool:
            turns = [pool.submit(self._speak, debate, persona, number) for persona in waiting]
        for turn in turns:  # One failure stops the debate, but only after the others are kept.
            turn.result()
        self._save(
            lambda files, now: records.end_round(files, now, number, self._desk.turns(now, number))
        )
        self._desk.clear()

    def _speak(self, debate: Debate, persona: Persona, number: int) -> None:
        system = prompts.persona_system(persona)
        prompt = prompts.persona_prompt(debate, persona, number)
        name = f"{number}-{persona.slug}"
        reply = self._ask(debate, persona.slug, system, prompt, persona.model, keep_as=name)
        self._on_step(f"  {persona.name}: {texts.turn_from(reply, debate.options).headline}")

    def _synthesize(self) -> None:
        self._save(partial(records.update, edits={"status": names.SYNTHESIZING}))
        self._on_step("Writing the final report")
        debate = self._debate()
        if (reply := self._desk.reply(REPORT)) is None:
            models = {persona.model for persona in debate.personas}
            model = models.pop() if len(models) == 1 else None
            prompt = prompts.synthesis_prompt(debate)
            reply = self._ask(debate, CHAIR, prompts.SYNTHESIS, prompt, model, keep_as=REPORT)
        self._save(partial(records.write_report, report=replies.report_from(reply, debate)))
        self._desk.clear()

    @cached_property
    def _briefing(self) -> str:
        council = self._index.vault.in_home(f"{names.FOLDER}/")
        found = leads(self._index, self._debate().topic, without=council)
        return f"{briefing(self._index)}\n\n{found}"

    def _ask(
        self,
        debate: Debate,
        who: str,
        system: str,
        prompt: str,
        model: str | None,
        keep_as: str | None = None,
    ) -> str:
        root = self._index.vault.root
        # The council's folder holds the other personas' briefs; a vault can contain the desk.
        hidden = [(root / debate.folder).parent, self._desk.folder.parent]
        request = Request(f"{system}\n\n{self._briefing}", prompt, model, hidden=hidden)
        self.speaking[who] = answer = Answer(root)
        try:
            self._runner.run(request, answer, self._on_change)
            if not answer.final_text:
                raise ReverieError("Claude gave an empty answer. Try again.")
            if keep_as:
                self._desk.keep(keep_as, answer.final_text)
        finally:
            del self.speaking[who]
            if cost := answer.cost:
                self.costs.append(cost)
                self._save(partial(records.add_cost, cost=cost))
        return answer.final_text


def check_ready(debate: Debate) -> None:
    names.check_rounds(debate.rounds_planned)
    names.check_personas(debate.personas)
    if len(debate.personas) < 2:
        raise ReverieError("A debate needs at least two personas.")
