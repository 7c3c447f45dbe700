"""`python -m tests.robustness.fuzz PARSER SECONDS`: fuzz one parser. Needs `pip install atheris`."""

import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["reverie.formats", "reverie.sleep"]):
    from tests.robustness.parsers import SEEDS

    for check, seed in SEEDS.items():  # Parsers load on first use.
        check(seed)

check = next(it for it in SEEDS if it.__name__ == sys.argv[1])
found = set()


def feed(data):
    """Print one input for each place that fails, and carry on."""
    text = data.decode(errors="ignore")
    try:
        check(text)
    except Exception as error:  # noqa: BLE001 - each is a finding.
        place = traceback.extract_tb(error.__traceback__)[-1]
        if (place.filename, place.lineno) not in found:
            found.add((place.filename, place.lineno))
            print(f"FOUND {error!r:.200} at {place.filename}:{place.lineno}: {text!r}", flush=True)


corpus = Path(tempfile.mkdtemp(prefix="fuzz-"))
(corpus / "seed").write_bytes(SEEDS[check].encode())
limits = [f"-max_total_time={sys.argv[2]}", "-max_len=800", "-timeout=10"]
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", *limits], feed)
atheris.Fuzz()
