"""The data folders that ship with gdprscan."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package; a checkout, beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ADAPTERS = _ROOT / "adapters"
CORPUS = _ROOT / "corpus"
RECIPES = _ROOT / "recipes"
RULES = _ROOT / "rules"
TEMPLATES = _ROOT / "templates"
