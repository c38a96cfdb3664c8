"""Measure whether a document gives the same findings in every format as in Markdown.

    python benchmarks/format_agreement.py MARKDOWN_FOLDER WORK_FOLDER [--clauses] [--show]

Needs pandoc, LibreOffice, Chromium and the `dev` extra. Converted files stay in WORK_FOLDER and
are used again. Agreement is the findings that both files have, over those that either has, matched
on rule and normalised text.
"""

import argparse
import json
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

FORMATS = {
    "html": ".html",
    "text": ".txt",
    "docx": ".docx",
    "pdf-chromium": ".pdf",
    "pdf-libreoffice": ".pdf",
}


def copy_of(original: Path, work: Path, name: str) -> Path:
    return work / name / (original.stem + FORMATS[name])


@cache
def parse_without_pictures(path: Path) -> bytes:
    """Pandoc's tree of the document. Its DOCX writer would fetch every picture from the web."""
    tree = subprocess.check_output(["pandoc", "-f", "gfm", "-t", "json", path])
    nothing = {"t": "Str", "c": ""}
    tree = json.loads(tree, object_hook=lambda node: nothing if node.get("t") == "Image" else node)
    return json.dumps(tree).encode()


def convert(originals: list[Path], work: Path) -> None:
    def missing(name: str) -> list[Path]:
        (work / name).mkdir(parents=True, exist_ok=True)
        return [path for path in originals if not copy_of(path, work, name).exists()]

    for name, options in {"html": ["-s"], "text": ["-t", "plain"], "docx": []}.items():
        for path in missing(name):
            pandoc = ["pandoc", "--quiet", "-f", "json", *options, "-o", copy_of(path, work, name)]
            subprocess.run(pandoc, input=parse_without_pictures(path), check=True)

    if paths := missing("pdf-libreoffice"):
        office = ["soffice", f"-env:UserInstallation={(work / 'profile').as_uri()}", "--headless"]
        office += ["--convert-to", "pdf", "--outdir", str(work / "pdf-libreoffice")]
        sources = [copy_of(path, work, "docx") for path in paths]
        subprocess.run([*office, *sources], check=True, capture_output=True)

    if paths := missing("pdf-chromium"):
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(offline=True, java_script_enabled=False)
            for path in paths:
                page.goto(copy_of(path, work, "html").as_uri())
                page.pdf(
                    path=copy_of(path, work, "pdf-chromium"),
                    format="A4",
                    display_header_footer=True,
                    margin=dict.fromkeys(("top", "right", "bottom", "left"), "18mm"),
                )


def clause_counter() -> Callable[[Path], Counter[str]]:
    from gdprscan.clauses import split_clauses
    from gdprscan.document import Source
    from gdprscan.fingerprints import normalise
    from gdprscan.readers import read_document

    def count(path: Path) -> Counter[str]:
        clauses = split_clauses(read_document(Source(str(path))))
        return Counter(filter(None, (normalise(clause.text) for clause in clauses)))

    return count


def finding_counter(model: str) -> Callable[[Path], Counter[str]]:
    from gdprscan.document import Source
    from gdprscan.fingerprints import normalise
    from gdprscan.scanner import Scanner

    scanner = Scanner(model)

    def count(path: Path) -> Counter[str]:
        result = scanner.scan(Source(str(path)))
        if result.problem:
            print(f"not judged in full: {path}: {result.problem}")
        return Counter(f"{found.rule}: {normalise(found.text)}" for found in result.findings)

    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("markdown", type=Path, help="a folder of Markdown documents")
    parser.add_argument("work", type=Path, help="where the converted files are kept")
    parser.add_argument("--clauses", action="store_true", help="compare clauses; needs no model")
    parser.add_argument("--show", action="store_true", help="list what differs")
    parser.add_argument("--only", action="append", choices=FORMATS, help="score just this format")
    parser.add_argument("--model", default="encoder")
    options = parser.parse_args()

    originals, work = sorted(options.markdown.glob("*.md")), options.work.resolve()
    if not originals:
        parser.error(f"no Markdown files in {options.markdown}")
    convert(originals, work)
    count = clause_counter() if options.clauses else finding_counter(options.model)
    expected = {path: count(path) for path in originals}

    print(f"{len(originals)} documents")
    for name in options.only or FORMATS:
        same = lost = added = 0
        for path, wanted in expected.items():
            found = count(copy_of(path, work, name))
            same += (wanted & found).total()
            lost += (wanted - found).total()
            added += (found - wanted).total()
            if options.show:
                for sign, texts in (("-", wanted - found), ("+", found - wanted)):
                    for text in texts:
                        print(f"  {name} {path.stem} {sign} {text}")
        share = f"{same / (same + lost + added):.1%}" if same + lost + added else "n/a"
        print(f"{name:16}{share:>7}  {same} same, {lost} lost, {added} added")


if __name__ == "__main__":
    main()
