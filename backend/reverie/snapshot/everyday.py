"""Words that steer a conversation without naming a subject."""

EVERYDAY = frozenset(
    """
    a about actually after again agree agreed ahead all almost already alright also always am
    amazing an and another any anything approach approved are as ask at awesome back bad be because
    been before best better bit both brilliant but by bye can cannot carry cheers concise continue
    cool correct could d did didn do does doesn doing don done else enough even ever every
    everything exactly excellent explain far fine finish first for forget from get give go goes
    going good got great had has have haven he hello help her here hey hi him his hmm hold how i
    idea if in instead into is isn it its just keep know last later leave let lets lgtm like little
    ll look looks lot m make makes many may maybe me mean meant might mind minute moment more
    morning most much must my need never next nice no nope not nothing now of off oh ok okay on once
    one only oops option or other our out over perfect please pls proceed quite re ready really
    repeat rest right s said same say second see seems sense she should show so some something sorry
    sound sounds start step still stop such suggestions sure t take tell than thank thanks that the
    their them then there these they thing things think this those though thought through thx time
    to today too try understood undo until up us use used uses using ve very wait want was way we
    well went were what whatever when where whether which while who why will with without won
    wonderful work worked working works would wrong yeah yep yes yet you your
    """.split()  # noqa: SIM905
)
# These do name a subject, but only beside another word: "run the tests", "payment tests".
CHORES = frozenset(
    """
    add anyway apply branch break broke broken bug build change changed changes check clean cleanup
    code commit crash crashed delete diff double edit error errors fail failed failing fails file
    files fix fixed happened implement issue left line lines lint list longer merge move new output
    pass passes plan pr problem pull push read redo remove rename result retry revert review run
    running save ship shorter simpler simply status summarise summarize summary test tests update
    write wrote
    """.split()  # noqa: SIM905
)
