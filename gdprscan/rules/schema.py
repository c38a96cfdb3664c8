"""What a rule file may say."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from gdprscan.document import KINDS, Kind, Role
from gdprscan.results import Requirement, Severity
from gdprscan.rules.phrases import parse_phrase
from gdprscan.rules.tokens import Token, check_token

Item = TypeVar("Item")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    return "".join(f" (did you mean {close}?)" for close in get_close_matches(name, known, n=1))


def _listed(value: object) -> object:
    if value is None or value == []:
        raise ValueError("it is empty")
    return value if isinstance(value, list) else [value]


def _check_phrase(source: str) -> str:
    parse_phrase(source)
    return source


def _check_id(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]*", name):
        raise ValueError(f"{name!r} must be letters, digits and hyphens, as in my-rule")
    return name


# A list, or its one item alone.
Several = Annotated[tuple[Item, ...], BeforeValidator(_listed)]
Phrases = Several[Annotated[str, AfterValidator(_check_phrase)]]
Prose = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Condition(_Model):
    """A test of one clause. Every field that is set must hold."""

    kind: Several[Kind] = ()
    role: Several[Role] = ()
    label: Several[str] = ()
    score: dict[str, Annotated[float, Field(gt=0, le=1)]] = {}
    phrase: Phrases = ()
    heading: Phrases = ()
    tokens: Several[Annotated[Token, AfterValidator(check_token)]] = ()
    named: Several["Condition"] = Field((), alias="is")
    all_of: Several["Condition"] = Field((), alias="all")
    any_of: Several["Condition"] = Field((), alias="any")
    none_of: Several["Condition"] = Field((), alias="not")
    nearby: Several["Condition"] = ()
    anywhere: Several["Condition"] = ()

    @field_validator("named", mode="before")
    @classmethod
    def _look_up(cls, names: Any, info: ValidationInfo) -> list["Condition"]:
        known: dict[str, Condition] = info.context or {}
        names = [str(name) for name in (names if isinstance(names, list) else [names])]
        for name in names:
            if name not in known:
                raise ValueError(f"no condition is named {name!r}{did_you_mean(name, known)}")
        return [known[name] for name in names]

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not any(vars(self).values()):
            raise ValueError("the condition is empty")
        return self

    def labels(self) -> Iterator[str]:
        yield from (*self.label, *self.score)
        parts = (self.named, self.all_of, self.any_of, self.none_of, self.nearby, self.anywhere)
        for conditions in parts:
            for condition in conditions:
                yield from condition.labels()


class Case(_Model):
    """A variety of a rule's fault, with its own severity or words."""

    when: Condition
    severity: Severity | None = None
    message: Prose = ""
    advice: Prose = ""


class Example(_Model):
    text: Annotated[str, Field(min_length=1)]
    kind: Kind | None = None
    severity: Severity | None = None


Examples = Several[
    Annotated[Example, BeforeValidator(lambda item: {"text": item} if type(item) is str else item)]
]


class Rule(_Model):
    id: Annotated[str, AfterValidator(_check_id)]
    message: Annotated[Prose, Field(min_length=1)]
    severity: Severity = "warning"
    # A finding whose label scores lower is only a note.
    sure_at: Annotated[float, Field(ge=0, le=1)] = 0
    enabled: bool = True
    scope: Literal["clause", "document"] = "clause"
    kinds: Several[Kind] = KINDS
    requirement: Requirement = "informed"
    articles: Several[str] = ()
    sources: Several[Prose] = ()
    why: Prose = ""
    advice: Prose = ""
    wording: Prose = ""
    when: Condition | None = None
    # What a document must say, once `when` has set the rule off.
    remedy: Condition | None = None
    cases: Several[Case] = ()
    highlight: Phrases = ()
    fires: Examples = ()
    passes: Examples = ()

    @model_validator(mode="before")
    @classmethod
    def _remedy_implies_scope(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {"scope": "document", **fields} if "remedy" in fields else fields

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        if not (self.when or self.remedy):
            raise ValueError("a rule needs `when`, `remedy` or both")
        if self.remedy and self.scope == "clause":
            raise ValueError("`remedy` is for whole documents; to spare a clause, use `not`")
        return self

    def labels(self) -> set[str]:
        conditions = (self.when, self.remedy, *(case.when for case in self.cases))
        return {label for condition in conditions if condition for label in condition.labels()}
