"""The order in which named grades rise: words of a known scale, or bands such as <600, 600–649 and 650+."""

import math
import re

from .number import plain
from .vocabulary import natural_order

_BELOW = re.compile(r"[<≤]=?|under|below|less than|up to|menos de|abaixo de|até|менее|меньше|до\b|未滿|低於")
_ABOVE = re.compile(r"[>≥]=?|over|above|more than|mais de|acima de|более|больше|свыше|超過|高於")
# A dash after a letter is a hyphen. In brackets a comma parts the two ends, so it is in no number.
_FIRST_NUMBER = re.compile(r"((?<![^\W_])-)?(inf\b|[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)|\d*[.,]?\d+)")

# Each rises from left to right; words joined by | share a place.
_SCALES = (
    "none|no|absent|false|negative|nenhum|нет|無 very_low|muito_baixo minimal|trace low|lo|mild|baixo|baixa|leve|"
    "низкий|низкая|低|輕度 medium|med|moderate|intermediate|mid|médio|média|moderado|средний|средняя|умеренный|中|中度"
    " high|hi|severe|yes|true|positive|alto|alta|grave|высокий|высокая|高|重度 very_high|critical|muito_alto",
    "definitely_normal|definitely_absent normal probably_normal|probably_absent benign probably_benign"
    " questionable|equivocal|indeterminate|uncertain probably_abnormal|probably_present|suspicious abnormal|malignant"
    " definitely_abnormal|definitely_present",
    "never rarely sometimes often always",
    "i ii iii iv v vi vii viii ix x",
    "- ± + ++ +++ ++++",
    "aaa aa+ aa aa- a+ a a- bbb+ bbb bbb- bb+ bb bb- b+ b b- ccc+ ccc ccc- cc c d",
)


def on_known_scale(words: list[str]) -> list[str] | None:
    keys = {word: plain(word).replace(" ", "_") for word in words}
    for scale in _SCALES:
        rank = {word: place for place, same in enumerate(scale.split()) for word in same.split("|")}
        if all(key in rank for key in keys.values()):
            return sorted(words, key=lambda word: rank[keys[word]])
    return None


def _band_order(word: str) -> tuple[str, float, int, str]:
    """By what stands before its first number, then by that number and the side of it that the band lies on."""
    text = plain(word)
    found = _FIRST_NUMBER.search(text.replace(",", ";") if text.startswith(("(", "[")) else text)
    if not found:
        return re.sub(r"\W", "", text), -math.inf, 0, text
    digits, before = found[2], text[: found.start()]
    number = float(re.sub(r"(?<!^0)[, ](?=\d{3}(?!\d))", "", digits).replace(",", "."))
    side = -1 if _BELOW.search(before) else 1 if _ABOVE.search(before) or "(" in before else 0
    stem = re.sub(r"\W", "", _ABOVE.sub("", _BELOW.sub("", before)))
    return stem, -number if found[1] else number, side, natural_order(word)


def in_likely_order(words: list[str]) -> list[str]:
    return on_known_scale(words) or sorted(words, key=_band_order)
