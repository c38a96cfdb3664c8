import json
import os
import runpy
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests

from gdprscan import GdprscanError
from gdprscan.bench import endpoint
from gdprscan.bench.endpoint import open_endpoint
from gdprscan.models.base import fetch_base
from gdprscan.models.prompts import build_prompt
from gdprscan.rules import load_rules

RULES = load_rules()
CLAUSE = "By browsing this shop you consent to tracking."
SILENCE = object()


@pytest.fixture(autouse=True)
def no_key_and_no_pauses(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(endpoint, "RETRY", endpoint.RETRY.new(backoff_factor=0))


@pytest.fixture
def server():
    """A server on loopback that gives `replies` in turn: (status, body), or SILENCE."""
    replies, seen, finished = [], [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
            seen.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
            if (reply := replies.pop(0)) is SILENCE:
                finished.wait()
                return
            status, content = reply
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(content if type(content) is bytes else json.dumps(content).encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.005,)).start()
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{http.server_port}", replies=replies, seen=seen
        )
        finished.set()
        http.shutdown()


def says(content):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}


def connect(url, name="chat-1", few_shot=False):
    return open_endpoint(url, name, RULES, None, few_shot)


def labels(model):
    return {label for label, score in model.score([CLAUSE], "terms")[0].items() if score >= 0.5}


@pytest.mark.parametrize("few_shot", [True, False])
def test_it_sends_the_shared_prompt_and_the_key(server, monkeypatch, few_shot):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key\n")
    server.replies.append(says("Implied"))
    model = connect(server.url, few_shot=few_shot)
    assert labels(model) == {"implied"}
    (request,) = server.seen
    assert request.headers["Authorization"] == "Bearer made-up-key"
    assert request.body["messages"] == build_prompt(RULES, few_shot).messages(CLAUSE, "terms")
    assert (request.body["model"], request.body["temperature"]) == ("chat-1", 0)
    assert model.name.startswith("chat-1 (untuned, ")


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("/", "/v1/chat/completions"),
        ("/api/v1/", "/api/v1/chat/completions"),
        ("/v1/chat/completions?api-version=2", "/v1/chat/completions?api-version=2"),
    ],
)
def test_the_url_may_be_written_in_several_ways(server, given, path):
    server.replies.append(says("None"))
    labels(connect(server.url + given))
    assert server.seen[0].path == path
    assert "Authorization" not in server.seen[0].headers


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("None", set()),
        (" both.\n", {"implied", "bundled"}),
        ("**Method**", {"withdraw", "how"}),
        ('Label: "Locked"', {"barrier"}),
        ("Default - the box is ticked", {"default_on"}),
        ("Terms of use are legal documents", None),
        ("Implied or Default", None),
        ("I cannot give legal advice.", None),
        ("Perhaps", None),
        ("", None),
        (None, None),
    ],
)
def test_an_unusable_answer_predicts_nothing_and_is_counted(server, answer, expected):
    server.replies.append(says(answer))
    model = connect(server.url)
    assert labels(model) == (expected or set())
    assert model.classifier().unusable == (expected is None)


def test_time_outs_and_overload_are_retried(server, monkeypatch):
    monkeypatch.setattr(endpoint, "TIMEOUT", (10, 0.5))
    server.replies += [SILENCE, (429, {}), (503, {}), says("Changes")]
    model = connect(server.url)
    assert labels(model) == {"changes"}
    assert model.classifier().unusable == 0


def test_a_failed_request_is_counted_but_three_in_a_row_end_the_run(server):
    filtered = (400, {"error": "filtered"})
    server.replies += [says("None"), *[(500, {})] * 5, filtered, says("Asked"), *[filtered] * 3]
    model = connect(server.url)
    assert [labels(model) for _ in range(6)] == [set(), set(), set(), {"relies"}, set(), set()]
    assert model.classifier().unusable == 4
    with pytest.raises(GdprscanError, match=r"answered 400.*filtered"):
        labels(model)


def test_a_setting_that_the_model_refuses_is_dropped(server):
    refusals = [
        (400, {"error": f"Unsupported: '{name}'"}) for name in ("max_tokens", "temperature")
    ]
    server.replies += [*refusals, says("Open"), says("Open")]
    model = connect(server.url)
    assert labels(model) == labels(model) == {"blanket"}
    assert set(server.seen[3].body) == {"model", "messages"}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": "made-up-key is wrong"}), r"401.*\[key\] is wrong.*Check OPENAI_API_KEY"),
        ((404, b"no such \x1b[2J model"), r"404: 'no such \\x1b"),
        ((307, b""), "answered 307"),
        ((200, b"<html>"), "did not answer with JSON"),
        ((200, {"choices": []}), "did not answer with a chat completion"),
    ],
)
def test_a_server_that_has_never_answered_stops_the_run(server, monkeypatch, reply, message):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    server.replies.append(reply)
    with pytest.raises(GdprscanError, match=message):
        labels(connect(server.url))
    assert len(server.seen) == 1


def test_a_closed_port_stops_the_run():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(GdprscanError, match=r"no answer from http://127\.0\.0\.1"):
            labels(connect(f"http://127.0.0.1:{ours.getsockname()[1]}"))


def test_a_bad_url_or_key_is_refused_before_any_request(server, monkeypatch):
    with pytest.raises(GdprscanError, match="must be a URL"):
        connect(server.url.removeprefix("http://"))
    with pytest.raises(GdprscanError, match="not in its URL"):
        connect(server.url.replace("//", "//me:secret@"))
    monkeypatch.setenv("OPENAI_API_KEY", "“quoted”")
    with pytest.raises(GdprscanError, match="OPENAI_API_KEY holds"):
        connect(server.url)
    assert not server.seen


def test_among_several_models_one_must_be_named(server):
    server.replies.append((200, {"data": [{"id": "a"}, {"id": "b"}]}))
    with pytest.raises(GdprscanError, match="--endpoint-model"):
        connect(server.url, name=None)


@pytest.fixture
def llama_server(tmp_path):
    if not (program := shutil.which("llama-server")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs llama-server")
    script = Path(__file__).parents[2] / "benchmarks" / "make_instruct_gguf.py"
    model = tmp_path / "smollm2.gguf"
    base = fetch_base("HuggingFaceTB/SmolLM2-135M-Instruct", None)
    runpy.run_path(str(script))["convert"](base, model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c 2048 -np 1 -t 1 -ngl 0 --api-key made-up-key"
    log = tmp_path / "server.log"
    with log.open("w") as file:
        command = [program, "-m", model, "--alias", "smollm2", *options.split()]
        process = subprocess.Popen(command, stdout=file, stderr=file)
    try:
        for _ in range(600):
            assert process.poll() is None, log.read_text()
            with suppress(requests.ConnectionError):
                if requests.get(f"http://127.0.0.1:{port}/health", timeout=10).ok:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


def test_against_the_server_of_llama_cpp(llama_server, monkeypatch):
    with pytest.raises(GdprscanError, match="401"):
        labels(connect(llama_server))
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    model = connect(llama_server, name=None)
    assert model.name.startswith("smollm2 (untuned, zero-shot)")
    classifier = model.classifier()
    # This model is too small for the real task, but it can repeat an answer that it has seen.
    prompt = build_prompt(RULES, few_shot=False)
    question = prompt.messages(CLAUSE, "terms")[0]["content"].rpartition("\n\n")[2]
    classifier._prompt = replace(prompt, instructions="", examples=((question, "Locked"),) * 5)
    assert (labels(model), classifier.unusable) == ({"barrier"}, 0)
    classifier._prompt = replace(prompt, instructions="", examples=((question, "Banana"),) * 5)
    assert (labels(model), classifier.unusable) == (set(), 1)
