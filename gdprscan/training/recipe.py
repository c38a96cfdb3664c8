"""A recipe: everything that decides what `train` produces."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, get_args

import yaml
from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, ValidationError

from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.labels import ARTICLE_LABELS, LABELS
from gdprscan.resources import RECIPES

Share = Annotated[float, Field(ge=0, le=1)]
# The names in `data` that stand for the project's own corpus.
BuiltInData = Literal["real", "written"]


class Lora(BaseModel, extra="forbid"):
    r: PositiveInt = 16
    alpha: PositiveInt = 32
    dropout: Share = 0.0
    modules: Literal["all-linear"] | list[str] = "all-linear"


class Recipe(BaseModel, extra="forbid"):
    version: Literal[1] = 1
    base: str
    revision: str | None = None
    # Load a Llama-architecture base in 4-bit NF4 (QLoRA).
    nf4: bool = False
    # None trains only the head, on the frozen base.
    lora: Lora | None = Lora()
    target: Literal["labels", "articles"] | Annotated[list[str], Field(min_length=1)] = "labels"
    data: Annotated[list[str], Field(min_length=1)] = ["real", "written"]
    # How many random sentences without consent wording join the real corpus as negatives.
    background: Annotated[int, Field(ge=0)] = 2000
    tuning_share: Annotated[float, Field(gt=0, lt=1)] = 0.1
    epochs: PositiveInt = 4
    # The share of the rows that the model already gets right that each later epoch repeats.
    repeat_easy: Annotated[float, Field(gt=0, le=1)] = 1.0
    batch_size: PositiveInt = 16
    learning_rate: PositiveFloat = 7e-4
    # How many times the learning rate the head gets.
    head_pace: PositiveFloat = 1.0
    base_dropout: bool = True
    weight_decay: Share = 0.01
    window: Annotated[int, Field(ge=16)] = 192
    # Training stops at once on a device with less memory free.
    memory_gb: PositiveFloat | None = None
    screen: bool = False
    seed: int = 1

    @property
    def labels(self) -> tuple[str, ...]:
        if isinstance(self.target, list):
            return tuple(self.target)
        return LABELS if self.target == "labels" else tuple(ARTICLE_LABELS)


class ScreenRecipe(BaseModel, extra="forbid"):
    """Trains the screen to foresee which clauses its teacher will label."""

    version: Literal[1] = 1
    teacher: str
    data: Annotated[list[str], Field(min_length=1)] = ["real", "written"]
    # How many of the unlabelled sentences, the likeliest first, the teacher scores.
    candidates: PositiveInt = 20_000
    tuning_share: Annotated[float, Field(gt=0, lt=1)] = 0.1
    # The share of the teacher's finds, in each source's tuning rows, that must get through.
    recall: Share = 0.998
    epochs: PositiveInt = 6
    seed: int = 1


def find_recipe(name: str) -> Path:
    """A recipe's file, given its path or a shipped recipe's name."""
    for path in (Path(name), RECIPES / f"{name}.yaml"):
        if path.is_file():
            return path
    shipped = ", ".join(sorted(path.stem for path in RECIPES.glob("*.yaml")))
    raise GdprscanError(f"{name} is neither a file nor a shipped recipe ({shipped})")


def read_recipe(path: Path) -> Recipe | ScreenRecipe:
    """Read a recipe, whose paths are relative to its own folder."""
    try:
        content = yaml.safe_load(read_text(path))
        is_screen = isinstance(content, dict) and "teacher" in content
        recipe = (ScreenRecipe if is_screen else Recipe).model_validate(content)
    except yaml.YAMLError as error:
        raise GdprscanError(f"{path} is not valid YAML: {error}") from error
    except ValidationError as error:
        raise GdprscanError(f"{path}: {_describe(error)}") from error
    recipe.data = [
        name if name in get_args(BuiltInData) else str(path.parent / name) for name in recipe.data
    ]
    if isinstance(recipe, ScreenRecipe):
        return recipe
    if (path.parent / recipe.base).is_dir():
        recipe.base = str((path.parent / recipe.base).resolve())
    if recipe.screen and isinstance(recipe.target, list):
        raise GdprscanError(f"{path}: the screen knows only our labels; remove `screen: true`")
    return recipe


def _describe(error: ValidationError) -> str:
    problems = error.errors()
    for problem in problems:
        if problem["type"] == "extra_forbidden":
            key = str(problem["loc"][-1])
            close = get_close_matches(key, [*Recipe.model_fields, *Lora.model_fields], 1)
            return f"unknown key {key!r}" + (f"; did you mean {close[0]!r}?" if close else "")
        if problem["loc"] == ("version",) and isinstance(problem["input"], int):
            return "this gdprscan reads recipes of version 1; upgrade to use this one"
    # Pydantic also names the branch of a union that failed, which means nothing to a user.
    keys = [key for key in map(str, problems[0]["loc"]) if key.isidentifier()]
    if not keys:
        return "a recipe is a list of `key: value` lines, with at least `base`"
    return f"{'.'.join(keys)}: {problems[0]['msg']}"
