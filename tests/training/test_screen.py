import json

from gdprscan.labelled.corpus import written_examples
from gdprscan.models.screen import Screen


def test_a_trained_screen_keeps_faults_and_drops_dull_sentences(tmp_path, run):
    faults = [row for row in written_examples("train") if row.labels == {"changes"}][:80]
    dull = [
        f"Our {place} is open on {n} days a year."
        for place in ("shop", "office")
        for n in range(60)
    ]
    rows = [{"text": row.text, "labels": ["changes"], "kind": row.kind} for row in faults]
    rows += [{"text": text, "labels": []} for text in dull]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (tmp_path / "screen.yaml").write_text("teacher: encoder\ndata: [rows.jsonl]\nepochs: 5\n")
    result = run("train", "screen.yaml", cwd=tmp_path)
    assert result.exit_code == 0, result.stderr
    screen = Screen(tmp_path / "runs" / "screen")
    assert len(screen.keep([row.text for row in faults], "privacy")) > 60
    assert screen.keep(dull, "privacy") == []
