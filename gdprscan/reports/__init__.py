"""Printing and writing reports. Each format has a module, which is imported on use."""

import hashlib
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from gdprscan.errors import GdprscanError
from gdprscan.files import replacing
from gdprscan.reports.summary import model_warning
from gdprscan.results import Remark, Report

_FOR_CI = ("sarif", "github", "gitlab", "junit")
FORMATS = ("text", "json", *_FOR_CI)
_WRITTEN = {".html": "html", ".json": "json", ".sarif": "sarif", ".xml": "junit", ".md": "markdown"}
_ANNOTATED = {".pdf": "annotated_pdf", ".docx": "annotated_docx"}


def print_report(report: Report, format: str) -> None:
    """Write to standard output: text in the console's encoding, the other formats in UTF-8."""
    if format not in FORMATS:
        raise GdprscanError(f"{format!r} is not a format. Choose from {', '.join(FORMATS)}.")
    if format == "text":
        from gdprscan.reports import terminal

        data = terminal.encode_for(sys.stdout, report)
    else:
        data = _render(report, format)
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        # `| head` must cost neither the files still to be written nor the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse, before any time goes into scanning, an output that cannot be written."""
    for output in outputs:
        suffix = output.suffix.lower()
        if suffix not in _WRITTEN | _ANNOTATED:
            raise GdprscanError(
                f"cannot write {output}: the name must end in one of "
                f"{', '.join(_WRITTEN | _ANNOTATED)}."
            )
        if output.is_dir():
            raise GdprscanError(f"cannot write {output}: it is a folder.")
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise GdprscanError(
                f"cannot write {output}: it is one of the documents to check. Choose another name."
            )
        if suffix in _ANNOTATED and (count := len(_of_format(suffix, inputs))) != 1:
            raise GdprscanError(
                f"cannot write {output}: an annotated copy needs exactly one {suffix} file among "
                f"the documents, and there are {count}. An .html report suits any documents."
            )


def needs_text(outputs: Sequence[Path]) -> bool:
    """Whether a report needs each result's `reading`, which `Scanner(keep_text=True)` keeps."""
    return any(output.suffix.lower() in (".html", *_ANNOTATED) for output in outputs)


def write_report(report: Report, path: Path) -> None:
    """Write the format that the suffix names. The file appears whole or not at all."""
    check_outputs([path], [Path(result.path) for result in report.documents])
    suffix = path.suffix.lower()
    data = _annotate(report, path) if suffix in _ANNOTATED else _render(report, _WRITTEN[suffix])
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _render(report: Report, module: str) -> bytes:
    if module in _FOR_CI and report.documents and (warning := model_warning(report.tool)):
        # These formats have no heading to say it in, and GitLab needs a path for every entry.
        remark = Remark("model", warning, report.documents[0].path)
        report = replace(report, remarks=(remark, *report.remarks))
    # A file name that is not valid Unicode holds surrogates, which UTF-8 cannot encode.
    return import_module(f"{__name__}.{module}").render(report).encode(errors="replace")


def _annotate(report: Report, output: Path) -> bytes:
    suffix = output.suffix.lower()
    results = {Path(result.path): result for result in report.documents}
    (original,) = _of_format(suffix, list(results))
    result = results[original]
    if result.error:
        raise GdprscanError(f"cannot write {output}: {original} was not checked: {result.error}")
    try:
        data = original.read_bytes()
    except OSError as error:
        raise GdprscanError(f"cannot write {output}: {original}: {error.strerror}") from error
    if hashlib.sha256(data).hexdigest() != result.sha256:
        raise GdprscanError(f"cannot write {output}: {original} has changed since it was checked.")
    if warning := model_warning(report.tool):
        findings = (replace(each, message=f"{each.message} {warning}") for each in result.findings)
        result = replace(result, findings=tuple(findings))
    return import_module(f"{__name__}.{_ANNOTATED[suffix]}").annotate(data, result)


def _of_format(suffix: str, paths: Sequence[Path]) -> list[Path]:
    return [path for path in paths if path.suffix.lower() == suffix]
