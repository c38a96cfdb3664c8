import io
import re

import pytest

from gdprscan.document import Gap, Location
from gdprscan.reports import terminal
from gdprscan.results import DocumentResult, Remark


def test_a_clause_is_shown_once_with_all_its_rules(build):
    bundled = build.finding(
        rule="bundled-consent",
        severity="warning",
        articles=("7(2)",),
        message="Consent rides on the terms.",
        advice="Ask separately.",
        highlights=((22, 33),),
    )
    assert terminal.render(build.report(build.result(bundled, build.finding()))).splitlines() == [
        "privacy.md:3:5",
        "  | By browsing this shop you consent to tracking.",
        "  key words: “By browsing”, “you consent”",
        "  error implied-consent (Art. 4(11), 6(1)(a))",
        "    Consent is inferred from use.",
        "    Advice: Ask for an opt-in.",
        "  warning bundled-consent (Art. 7(2))",
        "    Consent rides on the terms.",
        "    Advice: Ask separately.",
        "",
        "Checked 1 document",
        "  privacy.md (privacy notice, 40 clauses): 1 error, 1 warning",
        "",
        "Article 4(11): 1 error",
        "Article 7:     1 warning",
        "Failed. 2 findings at or above the failing level (warning).",
    ]


def test_places_without_lines(build):
    on_page = build.result(build.finding(location=Location(page=7)), path="a.pdf")
    piped = build.result(build.finding(location=Location(), text="", clause=None), path="-")
    lines = terminal.render(build.report(on_page, piped)).splitlines()
    assert {"a.pdf, page 7", "standard input"} <= set(lines)


@pytest.mark.parametrize("fail_on", ["warning", "note"])
def test_a_note_is_brief_unless_it_fails(build, fail_on):
    report = build.report(build.result(build.finding(severity="note")), fail_on=fail_on)
    text = terminal.render(report)
    assert "Consent is inferred from use." in text
    assert ("Advice" in text) == (fail_on == "note")


def test_known_and_suppressed_findings_are_only_counted(build):
    result = build.result(build.finding(state="known"), build.finding(state="suppressed"))
    text = terminal.render(build.report(result))
    assert "By browsing" not in text
    assert "1 known, 1 suppressed" in text
    assert "Passed. No new finding" in text


def test_a_comparison_shows_what_is_new_reworded_and_fixed(build):
    result = build.result(
        build.finding(),
        build.finding(clause=2, state="known", text="You agree.", previous_text="You agre."),
        build.finding(clause=3, state="known", text="Untouched."),
        fixed=(build.finding(text="Silence is consent."),),
    )
    text = terminal.render(build.report(result, compared_with="main"))
    assert "privacy.md:3:5  new\n" in text
    assert "still known: implied-consent\n  was | You agre.\n  now | You agree.\n" in text
    assert "fixed: implied-consent\n  was | Silence is consent.\n" in text
    assert "Untouched" not in text
    assert "Compared with main: 1 new, 1 fixed, 1 reworded, 1 unchanged" in text


def test_what_was_not_checked_is_listed(build):
    report = build.report(
        build.result(build.finding(), gaps=(Gap("page 4", "it is a scan"),)),
        DocumentResult("agb.pdf", "it is in German"),
        remarks=(Remark("unused-suppression", "nothing matches", "terms.md", 9),),
    )
    text = terminal.render(report)
    assert "Unused suppression: terms.md:9: nothing matches" in text
    assert "  privacy.md, page 4: it is a scan\n  agb.pdf: it is in German\n" in text
    assert "Incomplete. 2 documents could not be checked in full. The rest has 1 finding" in text


@pytest.mark.parametrize("width", [1, 24, 60])
def test_wrapping_loses_no_word(build, width):
    report = build.report(build.result(build.finding()))
    wrapped, whole = (
        re.sub("\x1b.*?m|\\|", "", terminal.render(report, each, colour=True))
        for each in (width, None)
    )
    assert wrapped.split() == whole.split()
    assert all(len(line) <= width or len(line.split()) == 1 for line in wrapped.splitlines())


def test_colour_is_for_terminals_that_want_it(build, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    report = build.report(build.result(build.finding()))
    assert b"\x1b[1;4mBy browsing\x1b[0m" in terminal.encode_for(Terminal(), report)
    assert b"\x1b" not in terminal.encode_for(io.StringIO(), report)
    monkeypatch.setenv("NO_COLOR", "1")
    assert b"\x1b" not in terminal.encode_for(Terminal(), report)


def test_a_console_that_is_not_utf8(build):
    report = build.report(build.result(build.finding(text="Café’s 中", highlights=())))
    assert b"Caf\xe9's ?" in terminal.encode_for(io.TextIOWrapper(io.BytesIO(), "latin-1"), report)


@pytest.mark.parametrize("width", [None, 12])
def test_text_cannot_steer_the_terminal_or_a_build(build, width):
    hostile = "::error::a \x1b[2J\x9b\r\n::error::b \u202e ##[error]c"
    finding = build.finding(text=hostile, highlights=((0, hostile.index("[error]")),))
    report = build.report(build.result(finding, path=hostile), DocumentResult("a", hostile))
    text = terminal.render(report, width)
    assert "error::b" in text
    assert not re.search(r"[\x1b\x9b\r\u202e]|##\[|^\s*::", text, re.MULTILINE)
