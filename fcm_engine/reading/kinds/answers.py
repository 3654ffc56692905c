"""What single text values say: the same thing, yes or no, or nothing."""

import re
import unicodedata

EMPTY = "(empty)"  # how an empty cell is named among a column's values

_PLAIN_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)(e[-+]?\d\d?)?")
_GENOTYPE = re.compile(r"(?i)(([a-z])\2)+")
_GAP = re.compile(
    r"\(empty\)|n/?a|n\.a\.?|<na>|nan|null|missing|#n/a|[-–—?./_]+|缺失|\((空|跳过)\)"
)
_NO_ANSWER = re.compile(
    r"(i )?(don't|dont|do not) know.*|dk|no (answer|opinion|response)|not (applicable|sure)|unsure"
    r"|unknown|(i )?(prefer|would rather|rather) not.*|refus(ed|al)|does(n't| not) apply|can't say"
    r"|.*\(n/?a\)|不知道|不清楚|不了解|不适用|不確定|不确定|未知|未填写?|拒绝回答|拒答"
)
_YES = {"yes", "y", "true", "t", "1", "checked", "present", "是", "是的", "有", "对", "真", "会"}
_NO = {"no", "n", "false", "f", "0", "unchecked", "absent", "否", "不是", "无", "無", "没有"}
_NO |= {"沒有", "错", "假", "不会"}


def key_of(value: str) -> str:
    """Equal for values that differ only in letter case, padding or the spelling of a number."""
    text = " ".join(unicodedata.normalize("NFKC", value).replace("’", "'").split()) or EMPTY
    if _PLAIN_NUMBER.fullmatch(text):
        return spell_number(float(text))
    # AA, Aa and aa are three genotypes.
    return text if _GENOTYPE.fullmatch(text) else text.casefold()


def spell_number(number: float) -> str:
    """The one spelling of a number among a column's values: 7, not 7.0 or 007."""
    return f"{number + 0.0:.15g}"


def as_number(value: str) -> float | None:
    """The number that a value is, if it is nothing else."""
    return float(key) if _PLAIN_NUMBER.fullmatch(key := key_of(value)) else None


def is_gap(value: str) -> bool:
    """Such as NA or a question mark. “None” and “unknown” can be levels of a category."""
    return bool(_GAP.fullmatch(key_of(value)))


def is_no_answer(value: str) -> bool:
    """Such as “Don't know”, which has no place on a scale."""
    return bool(_NO_ANSWER.fullmatch(key_of(value)))


def yes_or_no(value: str) -> bool | None:
    """None for a value that says neither."""
    key = key_of(value)
    return key in _YES if key in _YES or key in _NO else None
