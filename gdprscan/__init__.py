"""Find the clauses in privacy notices and terms that cannot amount to valid GDPR consent."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Both libraries read these once, on import, and would otherwise report usage to their makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from gdprscan.document import Clause, Location, Source
    from gdprscan.errors import GdprscanError
    from gdprscan.results import DocumentResult, Finding, Report
    from gdprscan.scanner import Scanner

__all__ = [
    "Clause",
    "DocumentResult",
    "Finding",
    "GdprscanError",
    "Location",
    "Report",
    "Scanner",
    "Source",
]


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that `gdprscan --help` stays quick."""
    if name in __all__:
        for module_name in ("errors", "document", "results", "scanner"):
            module = import_module(f"gdprscan.{module_name}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'gdprscan' has no attribute {name!r}")
