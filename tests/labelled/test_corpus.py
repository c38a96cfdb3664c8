import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gdprscan.errors import GdprscanError
from gdprscan.labelled import corpus, documents
from gdprscan.labels import FAULTS

TEXT = "# Privacy\r\n\r\nWe sell crêpes. "
TEXT += "By **browsing** you accept\r\nour cookies. We close at six.\r\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A corpus of one document, and the file that a loopback server offers for it."""
    file = tmp_path / "server" / "owner" / "repo" / "abc" / "Acme & Co" / "Privacy Policy.md"
    file.parent.mkdir(parents=True)
    file.write_bytes(TEXT.encode())
    entry = {
        "document": "acme/Privacy Policy.md",
        "split": "train",
        "kind": "privacy",
        "service": "acme",
        "repo": "owner/repo",
        "commit": "abc",
        "path": "Acme & Co/Privacy Policy.md",
        "sha256": hashlib.sha256(TEXT.encode()).hexdigest(),
    }
    mark = {"start": TEXT.index("By"), "end": TEXT.index(" We close"), "labels": ["implied"]}
    (tmp_path / "documents.jsonl").write_text(json.dumps(entry))
    (tmp_path / "real-train.jsonl").write_text(json.dumps({"document": entry["document"], **mark}))
    monkeypatch.setattr(corpus, "CORPUS", tmp_path)
    monkeypatch.setattr(documents, "CORPUS", tmp_path)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "server")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("GDPRSCAN_CORPUS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("GDPRSCAN_CACHE", str(tmp_path / "cache"))
        yield file
        server.shutdown()


def test_the_text_is_rebuilt_from_offsets_and_downloaded_once(served):
    labelled, others = corpus.real_examples("train", None)
    assert [(row.text, row.labels) for row in labelled] == [
        ("By browsing you accept our cookies.", {"implied"})
    ]
    assert [row.text for row in others] == ["Privacy", "We sell crêpes.", "We close at six."]
    served.unlink()
    assert corpus.real_examples("train", None) == (labelled, others)


def test_a_download_with_another_hash_is_refused_and_not_kept(served, tmp_path):
    served.write_text("Something else.")
    with pytest.raises(GdprscanError, match="SHA-256 differs"):
        corpus.real_examples("train", None)
    assert not list(tmp_path.glob("cache/**/*.md"))


def test_a_failed_download_names_the_way_out(served):
    served.unlink()
    with pytest.raises(GdprscanError, match=r"404.*--documents"):
        corpus.real_examples("train", None)


def test_a_folder_takes_the_place_of_the_download(served, tmp_path):
    with pytest.raises(GdprscanError, match="is missing"):
        corpus.real_examples("train", tmp_path)
    (tmp_path / "acme").mkdir()
    served.rename(tmp_path / "acme" / served.name)
    assert len(corpus.real_examples("train", tmp_path)[0]) == 1


def test_training_and_test_data_share_no_service_and_no_written_clause():
    services = [{entry.service for entry in documents.read_index(s)} for s in ("train", "test")]
    assert not services[0] & services[1]
    for split in ("train", "test"):
        assert corpus.read_marks(split).keys() <= {e.document for e in documents.read_index(split)}
    train, test = corpus.written_examples("train"), corpus.written_examples("test")
    assert not {row.text for row in train} & {row.text for row in test}
    assert all(sum(fault in row.labels for row in train) >= 120 for fault in FAULTS)
