"""Manual order. Ranks are texts, so there is always room between two and none is renumbered."""

RANK = "rank"
_DIGITS = "123456789abcdefghijklmnopqrstuvwxyz"


def rank_between(low: str, high: str | None) -> str:
    """A short text that sorts between the two, whatever is appended to it."""
    rank = ""
    while True:
        below, above = low[len(rank) :][:1], (high or "")[len(rank) :][:1]
        if fitting := [d for d in _DIGITS if below < d and (not above or d < above)]:
            return rank + fitting[len(fitting) // 2]
        rank += below or min(above, "0")
        if rank[-1] != above:
            high = None
