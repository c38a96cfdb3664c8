import json
from pathlib import Path

import jsonschema
import pytest

from gdprscan.document import Gap, Location
from gdprscan.reports.json import render
from gdprscan.results import DocumentResult, Remark, Statement

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/report.schema.json").read_text("utf-8"))


def closed(schema):
    """The schema allows fields to be added. Ours must all be described."""
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | extra


@pytest.fixture
def content(build):
    result = build.result(
        build.finding(previous_text="By browsing you agree."),
        build.finding(state="suppressed", reason="Approved.", location=Location(page=2)),
        statements=(Statement(4, "You may withdraw.", ("withdraw",), Location(9, 1, 9, 18)),),
        fixed=(build.finding(scope="document", text="", location=Location(), label=None),),
        gaps=(Gap("page 4", "it is a scan"),),
        set_name="shop",
    )
    unread = DocumentResult("agb.pdf", "it is in German", language="de")
    remarks = (Remark("baseline", "1 entry is gone"),)
    return json.loads(render(build.report(result, unread, remarks=remarks, compared_with="main")))


def test_the_schema_describes_every_field(content):
    jsonschema.validate(content, closed(SCHEMA))
    content["documents"][0]["findings"][0]["state"] = "old"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(content, SCHEMA)


def test_findings_keep_their_audit_trail(content):
    new, suppressed = content["documents"][0]["findings"]
    assert new["text"][slice(*new["highlights"][0])] == "By browsing"
    assert [new["location"][name] for name in ("line", "column", "page")] == [3, 5, None]
    assert new["previous_text"] == "By browsing you agree."
    assert (suppressed["state"], suppressed["reason"]) == ("suppressed", "Approved.")
    assert content["scorecards"][0]["set"] == "shop"
    assert content["scorecards"][0]["conditions"]["unambiguous"] == "fault"


def test_a_document_with_gaps_is_an_error_that_still_has_findings(content):
    partly, unread = content["documents"]
    assert (partly["status"], partly["error"]) == ("error", "page 4: it is a scan")
    assert len(partly["findings"]) == 2
    assert (unread["status"], unread["language"], unread["findings"]) == ("error", "de", [])
    assert content["exit_code"] == 2


def test_text_is_kept_exactly_but_is_harmless_in_a_log(build):
    text = "\\##[error]é \x1b[2J \x9b"
    output = render(build.report(build.result(build.finding(text=text))))
    assert json.loads(output)["documents"][0]["findings"][0]["text"] == text
    assert output.isascii() and "##[" not in output and "\x1b" not in output
