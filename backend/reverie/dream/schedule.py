"""Whether the app dreams by itself. This loads at every launch, so it imports next to nothing."""

from reverie.index.index import Index
from reverie.vault import location


def is_scheduled(index: Index) -> bool:
    """Only the user's own config can turn it on."""
    return bool(getattr(index.setting(location.PERSONAL_CONFIG), "dream_scheduled", False))
