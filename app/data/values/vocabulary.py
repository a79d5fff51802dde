"""Words that the reader knows, in English, Portuguese, Russian and Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from .headings import Heading
from .number import plain


def fold(text: str) -> str:
    """The text as it is looked up: no case or accents, and spaces between the parts of a name such as yTrue_2."""
    if text.isascii() and text.isalnum() and (text.islower() or text.isdigit()):
        return text[:200]
    text = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]))
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.split(r"[\W_]+", text)).strip() or text


@cache
def _words(spaced: str) -> frozenset[str]:
    return frozenset(map(fold, spaced.split()))


_DISEASED = (
    "positive positives pos case cases sick ill disease diseased patient patients abnormal malignant cancer tumor"
    " tumour affected infected positivo positiva positivos caso casos doente doentes doença paciente pacientes"
    " anormal alterado maligno maligna câncer положительный положительная положительно положительное полож"
    " позитивный случай случаи больной больная больные болен больна болезнь пациент пациенты патология"
    " злокачественный злокачественная злокачественное рак 陽性 阳性 陽 阳 病例 病例組 病例组 患病 有病 生病 病人"
    " 患者 異常 异常 惡性 恶性 正例"
)
_BAD = (
    "bad bads poor default defaults defaulted unfavourable unfavorable mau maus má ruim ruins inadimplente"
    " desfavorável плохой плохая плохие плохо дефолт неблагоприятный 壞 坏 差 不良 違約 违约"
)
_FRAUD = "fraud fraudulent fraude spam"
# Any word on the left is the positive class beside any word on its right.
_PAIRS = (
    ("true verdadeiro истина 真 yes sim да 是 有", "false falso ложь 假 no não нет 否 無 无 沒有"),
    ("t v", "f"),
    ("y s p", "n"),
    ("д", "н"),
    ("+", "-"),
    (
        _DISEASED,
        "negative negatives neg control controls ctrl healthy health well normal benign negativo negativa negativos"
        " controle controles controlo saudável saudáveis sadio sadia sadios são benigno benigna"
        " отрицательный отрицательная"
        " отрицательно отрицательное отриц отр негативный контроль здоровый здоровая здоровые здоров здорова норма"
        " доброкачественный доброкачественная доброкачественное 陰性 阴性 陰 阴 對照 对照 對照組 对照组 健康 無病 正常"
        " 良性 負例 负例",
    ),
    (
        _BAD,
        "good goods favourable favorable bom bons boa adimplente favorável хороший хорошая хорошие хорошо"
        " благоприятный 好 良好 良 正常",
    ),
    ("present presence presente есть присутствует", "absent absence ausente нет отсутствует"),
    (_FRAUD, "legit legitimate genuine legítima ham"),
)
_NEGATIONS = "not non no un without não sem не нет без 非 不 無 无 未 沒有 没有"


def is_negative(name: str) -> bool:
    word = fold(name)
    return len(word) > 1 and any(word in _words(negative) for _, negative in _PAIRS)


def is_positive_beside(name: str, other: str) -> bool:
    if name == "1":
        return other in ("0", "-1")
    if name.isdigit() and other.isdigit():
        return False
    word, rest = fold(name), fold(other)
    if any(word in _words(positive) and rest in _words(negative) for positive, negative in _PAIRS):
        return True
    # Beside "not healthy", the rule for X and not-X and the rule for "healthy" disagree, so the user is asked.
    negated = {f"{negation}{gap}{word}" for negation in _words(_NEGATIONS) for gap in ("", " ")}
    return (rest in negated or (rest == "none" and word != "all")) and not is_negative(name)


def _has(name: str, spaced: str) -> bool:
    """Whether the name has one of these words. Chinese has no spaces, so its words may stand anywhere in it."""
    folded, words = fold(name), _words(spaced)
    if not words.isdisjoint(folded.split()):
        return True
    return not folded.isascii() and any(word >= "\u3400" and word in folded for word in words)


def are_outcomes(classes: Sequence[str]) -> bool:
    """Whether the classes are a pair such as sick and healthy, which says more than yes and no, or a test's result."""
    if len(classes) != 2 or not any(is_positive_beside(*pair) for pair in (classes, classes[::-1])):
        return False
    results = ("pos", "neg", "полож", "отр", "позит", "陽", "阳")
    words = [word for word in map(fold, classes) if not word.startswith(results)]
    return any(word in _words(positive) for word in words for positive in (_DISEASED, _BAD, _FRAUD))


def names_truth(name: str) -> bool:
    return Heading.of(name).names_truth and not heads_pivot(name)


def heads_pivot(name: str) -> bool:
    """Whether it is Excel's heading over the rows of a pivot table."""
    return fold(name) in ("row labels", "rotulos de linha", "названия строк", "列標籤", "行标签")


def without_pivot_prefix(name: str) -> str:
    return re.sub(r"(?i)^(sum of |soma de |сумма по полю |加總 - |求和项:)(?=.)", "", name)


def names_grade(name: str) -> bool:
    return heads_pivot(name) or _has(name, "grade rating band faixa рейтинг градация 等級 等级 評等 评级")


def names_class(name: str) -> bool:
    return Heading.of(name).names_classes


def names_score(name: str) -> bool:
    return Heading.of(name).names_score


def names_id(name: str) -> bool:
    return Heading.of(name).names_serial


def names_count(name: str) -> bool:
    words = "n count counts freq frequency contagem frequência quantidade количество частота 人數 人数 次數 次数 頻數"
    return fold(name) in _words(words)


def names_total(name: str) -> bool:
    whole = "all todos все 全部"
    part = "total totals subtotal sum overall totais soma итого итог всего сумма 合計 合计 總計 总计 小計 總和 總數"
    return fold(name) in _words(whole) or (_has(name, part) and len(fold(name).split()) <= 3)


def names_subtotal(text: str) -> bool:
    return " " not in text.strip() and names_total(text)


def names_everyone(name: str) -> bool:
    """Whether, in a table of counts, a column of this name would include the other classes' cases."""
    words = "obligors borrowers accounts loans applicants customers issuers counterparties firms"
    return names_total(name) or names_count(name) or fold(name) in _words(words)


def names_summary(name: str) -> bool:
    words = "mean average avg median sd std stdev min max count média mediana среднее медиана 平均 平均值 中位數 標準差"
    return names_total(name) or fold(name) in _words(words)


def names_share(name: str) -> bool:
    return "%" in name or _has(name, "rate percent pct share pd cum cumulative taxa доля процент 率")


def is_unit(text: str) -> bool:
    units = "years year yr yrs days months kg g mg cm mm m ml l s ms sec min mmhg bpm points pts usd eur units anos лет"
    return re.fullmatch(r"[(\[<（].*[)\]>）]|[%°$€].?|\S{1,6}/\S{1,8}", text) is not None or fold(text) in _words(units)


def natural_order(word: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), plain(word))
