import pytest

from gdprscan.document import Gap, Location
from gdprscan.reports import summary
from gdprscan.reports.pieces import key_words, word_changes
from gdprscan.reports.scorecard import scorecards
from gdprscan.results import DocumentResult, Statement

GAP = Gap("page 2", "a scan")


@pytest.mark.parametrize(
    ("findings", "options", "word", "headline"),
    [
        ([], {}, "Passed", "No consent fault was found."),
        ([{}, {"severity": "warning"}], {}, "Failed", "2 consent faults were found."),
        ([{}], {"fail_on": "never"}, "Passed", "1 consent fault was found."),
        ([{"state": "known"}], {}, "Passed", "1 consent fault was found."),
        ([{"state": "known"}], {"compared_with": "v1"}, "Passed", "No new consent fault was"),
        ([{"severity": "note"}], {}, "Passed", "but there is 1 point to review."),
        ([{"severity": "note"}], {"fail_on": "note"}, "Failed", "1 point to review."),
        ([{"state": "suppressed"}], {}, "Passed", "leaving aside 1 suppressed finding."),
    ],
)
def test_the_verdict_and_the_headline(build, findings, options, word, headline):
    report = build.report(build.result(*(build.finding(**each) for each in findings)), **options)
    assert summary.verdict(report).word == word
    assert headline in summary.headline(report)
    assert ("No consent fault" in summary.verdict(report).reason) == (not findings)


def test_what_was_not_read_is_never_called_clean(build):
    unread = build.report(DocumentResult("a.pdf", "a scan"), fail_on="never")
    assert summary.verdict(unread).word == "Incomplete"
    assert summary.headline(unread) == "Nothing was checked."
    assert set(summary.by_article(unread).values()) == {"not checked"}
    partly = build.report(build.result(gaps=(GAP,)))
    assert summary.headline(partly).startswith("The check is incomplete.")
    assert summary.outcome(*partly.documents) == "no fault found in the part that was read"


def test_findings_count_under_the_articles_that_they_cite(build):
    cited = [("4(11)", "7(1)"), ("7",), ("77",), ("13(2)(c)",), ()]
    report = build.report(build.result(*(build.finding(articles=each) for each in cited)))
    assert summary.by_article(report) == {
        "Article 4(11)": "1 error",
        "Article 7": "2 errors; 1 also under Article 4(11)",
        "Other rules": "3 errors",
    }


@pytest.mark.parametrize(
    ("findings", "gaps", "status"),
    [
        ([], (), "no-fault-found"),
        ([], (GAP,), "incomplete"),
        ([{"severity": "warning"}], (GAP,), "fault"),
        ([{"state": "known"}], (), "fault"),
        ([{"severity": "note"}, {"state": "suppressed"}], (), "review"),
        ([{"state": "suppressed"}], (), "suppressed"),
    ],
)
def test_a_conditions_status(build, findings, gaps, status):
    result = build.result(*(build.finding(**each) for each in findings), gaps=gaps)
    (card,) = scorecards(build.report(result))
    statuses = {row.requirement: row.status for row in card.rows}
    assert statuses.pop("unambiguous") == status
    assert list(statuses.values()) == ["incomplete" if gaps else "no-fault-found"] * 5


def test_a_set_shares_a_scorecard(build):
    statements = (
        Statement(1, "Faulty.", ("withdraw",), Location()),
        Statement(2, "Write to us.", ("barrier", "withdraw"), Location()),
        Statement(3, "Use the switch.", ("withdraw", "how"), Location()),
    )
    barrier = build.finding(requirement="withdrawable")
    report = build.report(
        build.result(path="terms.md", set_name="shop"),
        build.result(path="other.md"),
        build.result(barrier, set_name="shop", statements=statements),
    )
    shop, other = scorecards(report)
    assert (shop.name, len(shop.documents), other.name) == ("shop", 2, "other.md")
    assert (shop.rows[-1].status, other.rows[-1].status) == ("fault", "no-fault-found")
    assert [statement.text for _, statement in shop.rows[-1].statements] == ["Use the switch."]


def test_key_words_may_overlap_or_reach_past_the_text():
    assert key_words("one two three four", [(14, 99), (-9, -2), (-1, 3), (4, 6), (5, 7)]) == [
        ("one two", "key"),
        (" three ", "plain"),
        ("four", "key"),
    ]


def test_changes_are_whole_words():
    assert word_changes("We may send offers.", "We will send you offers.") == (
        [("We ", "plain"), ("may", "removed"), (" send offers.", "plain")],
        [
            ("We ", "plain"),
            ("will", "added"),
            (" send ", "plain"),
            ("you", "added"),
            (" offers.", "plain"),
        ],
    )
