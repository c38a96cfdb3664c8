import json

import pytest

FAULT = "By using this website you consent to our use of your personal data for marketing."


@pytest.fixture
def check(run, tmp_path):
    (tmp_path / "privacy.md").write_text(f"# Privacy Notice\n\n{FAULT}\n")
    return lambda *arguments, **options: run("check", *arguments, cwd=tmp_path, **options)


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github", "gitlab", "junit"])
def test_the_exit_status_is_the_same_in_every_format(check, format):
    done = check("privacy.md", "--format", format)
    assert (done.exit_code, "implied-consent" in done.stdout) == (1, True)
    assert check("privacy.md", "--format", format, "--fail-on", "never").exit_code == 0
    done = check("absent.md", "privacy.md", "--format", format, "--fail-on", "never")
    assert (done.exit_code, "absent.md" in done.stdout) == (2, True)


def test_one_bad_file_does_not_stop_the_others(check, tmp_path):
    (tmp_path / "cookies.pdf").write_bytes(b"%PDF-1.7 and no more")
    done = check(".", "--format", "json", "--jobs", "1")
    statuses = [document["status"] for document in json.loads(done.stdout)["documents"]]
    assert (done.exit_code, statuses) == (2, ["error", "checked"])


def test_standard_input_with_a_kind(check):
    done = check("-", "--kind", "cookies", "--format", "json", stdin=FAULT)
    (document,) = json.loads(done.stdout)["documents"]
    assert (done.exit_code, document["kind"]) == (1, "cookies")


def test_reports_are_written_together_and_are_not_taken_for_notices_next_time(check, tmp_path):
    names = [f"privacy-report.{suffix}" for suffix in ("html", "json", "sarif", "xml", "md")]
    for _ in range(2):
        done = check(".", *(f"--output={name}" for name in names), "--format", "json")
        assert [document["path"] for document in json.loads(done.stdout)["documents"]] == [
            "privacy.md"
        ]
    for name in names:
        assert "implied-consent" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_report_never_replaces_a_document(check, tmp_path):
    assert check(".", "-o", "privacy.md").exit_code == 2
    assert FAULT in (tmp_path / "privacy.md").read_text()
