import pickle
from pathlib import Path

import pytest

from gdprscan import Scanner, Source

EXAMPLES = Path(__file__).parent.parent / "examples"
SOURCES = [
    Source(str(EXAMPLES / "policy.pdf")),
    Source("missing.md"),
    Source(
        "terms.txt",
        b"By accepting these Terms you consent to our sharing your data with advertisers.",
    ),
]


@pytest.fixture(scope="module")
def expected():
    return list(Scanner().scan_all(SOURCES))


def test_check_gives_a_report_and_one_bad_file_stops_no_other(scanner):
    report = scanner.check(EXAMPLES / "policy.pdf", "missing.md")
    assert [result.status for result in report.documents] == ["checked", "error"]
    assert report.exit_code == 2


def test_the_example_has_the_same_faults_as_pdf_and_as_markdown(scanner):
    pdf, markdown = scanner.check(EXAMPLES / "policy.pdf", EXAMPLES / "policy.md").documents
    assert [f.fingerprint for f in pdf.findings] == [f.fingerprint for f in markdown.findings]
    assert [finding.rule for finding in pdf.findings] == [
        "implied-consent",
        "default-on-consent",
        "withdrawal-barrier",
        "bundled-consent",
        "consent-to-changes",
        "conditional-consent",
    ]


def test_workers_give_the_same_results_in_the_same_order(expected):
    assert list(Scanner(jobs=2).scan_all(SOURCES)) == expected


def test_a_used_scanner_pickles_without_its_model(scanner):
    scanner.scan(SOURCES[2])
    data = pickle.dumps(scanner)
    assert len(data) < 200_000
    assert pickle.loads(data).model.classifier() is scanner.model.classifier()


def test_the_dask_recipe_gives_the_same_results(expected):
    from dask.distributed import Client

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        assert client.gather(client.map(Scanner().scan, SOURCES)) == expected


def test_a_fault_in_a_lead_in_is_reported_with_its_items_and_not_once_more(scanner):
    lead_in = "By using this website, you consent to our use of your personal data for:"
    result = scanner.check_text(f"{lead_in}\n\n- advertising; and\n- profiling.\n")
    assert [f.text for f in result.findings if f.rule == "implied-consent"] == [
        f"{lead_in} advertising; and",
        f"{lead_in} profiling.",
    ]
