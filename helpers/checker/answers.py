"""Read the answer files, which the build writes from the exercises' sources."""

import json
import re
from typing import TypedDict

from ..paths import PACKAGE
from .values import Plain

ANSWERS = PACKAGE / "answers"


class Mistake(TypedDict):
    feedback: str
    values: dict[str, Plain]  # only the parts that it gets wrong


class Exercise(TypedDict):
    """A part is a value's name, or a case: a call to try. An open question has no parts."""

    title: str
    parts: dict[str, str]  # the name in `check(...)` that each part belongs to
    setup: str  # code that the cases need
    tolerance: float
    right: dict[str, Plain]
    untouched: list[dict[str, Plain]]  # what starting code gives, where it gives anything
    mistakes: dict[str, Mistake]


loaded: dict[str, dict[str, Exercise]] = {}


def exercise_set(lesson: str) -> dict[str, Exercise]:
    """Return a lesson's exercises by their numbers, or nothing if it has none.

    >>> "1.2" in exercise_set("1")
    True
    """
    if lesson not in loaded and re.fullmatch(r"[1-9]\d?", lesson):
        for path in ANSWERS.glob(f"{lesson.zfill(2)}_*.json"):
            loaded[lesson] = json.loads(path.read_text(encoding="utf-8"))
    return loaded.get(lesson, {})
