import hashlib
import io
import json
import os
import sys
from pathlib import Path

import pytest

from gdprscan import reports
from gdprscan.errors import GdprscanError
from gdprscan.results import DocumentResult, Tool


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("out.html", "<!doctype html>"),
        ("out.JSON", '"schema_version": 1'),
        ("out.sarif", '"2.1.0"'),
        ("out.xml", "<testsuite"),
        ("new/folder/out.md", "## Consent check"),
    ],
)
def test_the_suffix_chooses_the_format(build, tmp_path, name, sign):
    # The name of a file from another system's encoding.
    report = build.report(build.result(build.finding(), path="caf\udce9.md"))
    reports.write_report(report, tmp_path / name)
    assert sign in (tmp_path / name).read_text("utf-8")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


@pytest.mark.parametrize("format", reports.FORMATS)
def test_every_format_prints(build, capsys, format):
    reports.print_report(build.report(build.result(build.finding())), format)
    assert "implied-consent" in capsys.readouterr().out


def test_formats_for_programs_are_utf8_on_any_console(build, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", console)
    reports.print_report(build.report(build.result(build.finding(text="Łódź"))), "gitlab")
    assert "Łódź" in str(json.loads(console.buffer.getvalue()))


def test_a_reader_that_leaves_early_is_no_error(build, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        reports.print_report(build.report(build.result()), "text")
        assert pipe.write("more") == 4


@pytest.mark.parametrize(
    ("output", "inputs", "cause"),
    [
        ("out.txt", ["a.md"], r"must end in one of \.html"),
        ("out.pdf", ["a.md"], r"exactly one \.pdf file among the documents, and there are 0"),
        ("out.docx", ["a.docx", "b.DOCX"], "there are 2"),
    ],
)
def test_outputs_that_cannot_be_made_are_refused(output, inputs, cause):
    with pytest.raises(GdprscanError, match=cause):
        reports.check_outputs([Path(output)], [Path(name) for name in inputs])


def test_a_folder_is_refused(tmp_path):
    (tmp_path / "out.html").mkdir()
    with pytest.raises(GdprscanError, match="is a folder"):
        reports.check_outputs([tmp_path / "out.html"], [])


def test_an_input_is_never_overwritten_under_any_name(build, tmp_path):
    document = tmp_path / "privacy.md"
    document.write_text("Ours.")
    (tmp_path / "link.md").symlink_to(document)
    for output in (document, tmp_path / "link.md", tmp_path / ".." / tmp_path.name / "privacy.md"):
        with pytest.raises(GdprscanError, match="one of the documents"):
            reports.write_report(build.report(build.result(path=str(document))), output)
    assert document.read_text() == "Ours."


def test_only_some_outputs_need_the_text():
    assert reports.needs_text([Path("a.json"), Path("a.HTML")])
    assert not reports.needs_text([Path("a.json"), Path("a.md")])


def test_a_file_that_changed_since_the_scan_is_not_annotated(build, tmp_path):
    document, output = tmp_path / "privacy.pdf", tmp_path / "out.pdf"
    document.write_bytes(b"later")
    output.write_bytes(b"last week's")
    result = build.result(path=str(document), sha256=hashlib.sha256(b"earlier").hexdigest())
    with pytest.raises(GdprscanError, match="has changed since"):
        reports.write_report(build.report(result), output)
    assert output.read_bytes() == b"last week's"


def test_an_unreadable_file_is_not_annotated(build, tmp_path):
    report = build.report(DocumentResult("privacy.pdf", "it needs a password"))
    with pytest.raises(GdprscanError, match="was not checked: it needs a password"):
        reports.write_report(report, tmp_path / "out.pdf")


@pytest.mark.parametrize("name", ["out.html", "out.md"])
@pytest.mark.parametrize("model", ["llama-untuned-1", "encoder-1"])
def test_an_untuned_model_is_announced(build, tmp_path, capsys, name, model):
    report = build.report(build.result(), tool=Tool("1", model, "2"))
    reports.write_report(report, tmp_path / name)
    texts = [(tmp_path / name).read_text("utf-8")]
    for format in reports.FORMATS:
        reports.print_report(report, format)
        texts.append(capsys.readouterr().out)
    for text in texts:
        assert ("come from an untuned model" in text) == ("untuned" in model)


def test_one_run_writes_reports_that_agree(run, tmp_path):
    clause = "By using this website you consent to the collection and use of your personal data."
    (tmp_path / "privacy.md").write_text(f"# Privacy notice\n\n{clause}\n")
    outputs = ("-o", "out.html", "-o", "out.json", "-o", "out.md")
    done = run("check", "privacy.md", *outputs, cwd=tmp_path)
    assert done.exit_code == 1
    assert f"privacy.md:3:1\n  | {clause}\n" in done.stdout
    (document,) = json.loads((tmp_path / "out.json").read_text())["documents"]
    page = (tmp_path / "out.html").read_text("utf-8")
    assert page.count('<article class="finding') == len(document["findings"])
    assert document["sha256"] in page and "<mark" in page
    assert clause in (tmp_path / "out.md").read_text("utf-8")
