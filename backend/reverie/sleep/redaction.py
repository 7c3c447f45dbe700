"""Taking secrets out of text before an agent, which may copy it into a shared file, sees it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

MARK = "[REDACTED]"
Span = tuple[int, int]

# Some of the library's patterns take quadratic time, so they see overlapping stretches.
_STRETCH, _OVERLAP = 3000, 500
_PRIVATE_KEY = (
    r"-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY.*?(?:END [A-Z0-9 ]{0,30}KEY[A-Z ]*-{4,5}|\Z)"
    r"|PuTTY-User-Key-File.*?(?:Private-MAC: \w+|\Z)"
)
_PREFIXED = (
    r"(?<![\w-])(?:sk-|[rs]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-"
    r"|AIza|ya29\.|AKIA|ASIA|hf_|npm_|eyJ)(?=[\w-]{0,60}[\dA-Z])[\w-]{16,}"
)
_NAME = r"(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|[_-]pass|(?:api|access|auth|private|client|account|signing|encryption)[_ -]?key)"
_QUOTED_OR_WORD = r"""(?:"([^"\n]{3,500})"|'([^'\n]{3,500})'|`([^`\n]{3,500})`|([^\s"'`]{3,}))"""
_LABELLED = (
    rf"""(?i){_NAME}(?:[_-]?(?:key|base|value|\d))*[\\"'\]*]{{0,3}}[ \t]{{0,9}}(:=|=>|[:=]|\bis\b:?)[ \t*]{{0,9}}{_QUOTED_OR_WORD}""",
    rf"(?i)--[\w-]{{0,20}}{_NAME}( ){_QUOTED_OR_WORD}",
    r"(?i)\b(?:bearer|authorization: ?(?:basic|token))( )([\w.~+/=-]{8,})",
    r"""://[^\s:/@"']{0,100}(:)([^\s/"']{1,200})@""",
)
# What follows such a name in code or prose without being its value.
_NO_VALUE = r"\$[{(A-Z].*|<.*|\{.*|\[REDACTED.*|[A-Za-z_][\w.]*[(\[].*|(?:str|string|None|null|true|false|bytes|int)\W*|(?:os|process|self|this|config|settings|env)\..*"


def _own_spans(text: str) -> Iterator[Span]:
    """Whole key blocks, newer token formats and unquoted values, which the library misses."""
    yield from (found.span() for found in re.finditer(_PRIVATE_KEY, text, re.DOTALL))
    yield from (_widened(text, found.span()) for found in re.finditer(_PREFIXED, text))
    for pattern in _LABELLED:
        for found in re.finditer(pattern, text):
            value = found[group := found.lastindex or 0]
            is_bare = text[found.start(group) - 1] not in "\"'`"
            is_prose = "is" in found[1].lower() or found[1] == " "
            if is_bare and is_prose and re.fullmatch(r"[A-Za-z][a-z-]*\W*", value):
                continue
            if not (is_bare and re.fullmatch(_NO_VALUE, value)):
                yield found.span(group)


@cache
def _library_patterns() -> list[re.Pattern[str]]:
    """Only detect-secrets' patterns are used, never its checks of a secret over the network."""
    from detect_secrets.plugins import (
        artifactory,
        aws,
        azure_storage_key,
        basic_auth,
        cloudant,
        discord,
        github_token,
        gitlab_token,
        ibm_cloud_iam,
        ibm_cos_hmac,
        jwt,
        mailchimp,
        npm,
        openai,
        pypi_token,
        sendgrid,
        slack,
        softlayer,
        square_oauth,
        stripe,
        telegram_token,
        twilio,
    )  # fmt: skip
    from detect_secrets.plugins.base import RegexBasedDetector

    modules = (
        artifactory, aws, azure_storage_key, basic_auth, cloudant, discord, github_token,
        gitlab_token, ibm_cloud_iam, ibm_cos_hmac, jwt, mailchimp, npm, openai, pypi_token,
        sendgrid, slack, softlayer, square_oauth, stripe, telegram_token, twilio,
    )  # fmt: skip
    names = {module.__name__ for module in modules}
    detectors = [kind for kind in RegexBasedDetector.__subclasses__() if kind.__module__ in names]
    return [pattern for kind in detectors for pattern in kind().denylist]


def _library_spans(text: str) -> Iterator[Span]:
    from detect_secrets.plugins.high_entropy_strings import Base64HighEntropyString

    # Each pattern needs a long word or an address, and most lines have neither.
    for line in re.finditer(r"(?m)^.*?(?:[A-Za-z0-9_-]{20}|://|AKC|AP[\dA-F]|xox).*", text):
        for start in range(line.start(), line.end(), _STRETCH - _OVERLAP):
            for pattern in _library_patterns():
                for found in pattern.finditer(text, start, min(start + _STRETCH, line.end())):
                    yield _widened(text, found.span(found.lastindex or 0))
    entropy = Base64HighEntropyString()
    for word in re.finditer(r"[A-Za-z0-9+/_-]{32,}", text):
        sample = word[0][:200]
        is_mixed = len(re.findall(r"[a-z][A-Z0-9]", sample)) * 12 >= len(sample)
        if is_mixed and entropy.calculate_shannon_entropy(sample) > entropy.entropy_limit:
            yield _widened(text, word.span())


def _widened(text: str, span: Span) -> Span:
    """To the end of the word, as a pattern may match only a token's start."""
    found = text[span[0] : span[1]]
    start = span[0] + len(found) - len(found.lstrip(' \t\n=:"'))
    end = span[0] + len(found.rstrip(' \t\r\n"'))
    rest = re.compile(r"(?:\.?[\w+/=-]){0,5000}", re.ASCII).match(text, end)
    return start, rest.end() if rest else end


def _without(text: str, spans: Iterable[Span]) -> str:
    parts, position = [], 0
    for start, end in sorted(spans):
        if start >= position:
            parts += [text[position:start], MARK]
        position = max(position, end)
    return "".join([*parts, text[position:]])


def redact_quickly(text: str) -> str:
    """The common secrets only, for hooks, which have no time to load the library."""
    may_hold_one = re.search(
        r"[\w-]{19}|://|pass|pwd|secret|token|credent|key|bearer|basic", text.lower()
    )
    return _without(text, _own_spans(text)) if may_hold_one else text


def redact(text: str) -> str:
    return _without(text, [*_own_spans(text), *_library_spans(text)])
