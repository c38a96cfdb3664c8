import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

POLICY = Path(__file__).parent.parent / "examples" / "policy.pdf"
GDPRSCAN = [sys.executable, "-m", "gdprscan"]


@pytest.fixture(autouse=True)
def _built_model(scanner):
    scanner.model.classifier()


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *GDPRSCAN[1:], *arguments]
    lines = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


@pytest.mark.parametrize("command", ["--help", "--version", "rules explain implied-consent"])
def test_light_commands_import_neither_spacy_nor_a_model(command):
    imported = imported_by(*command.split())
    assert "typer" in imported
    assert not imported & {"spacy", "onnxruntime", "numpy"}


def test_check_imports_neither_torch_nor_training():
    imported = imported_by("check", POLICY)
    assert "onnxruntime" in imported
    assert not imported & {"torch._C", "gdprscan.training", "gdprscan.bench", "huggingface_hub"}


def test_check_opens_no_network_socket(tmp_path):
    isolate = ["unshare", "--map-root-user", "--net"]
    usable = shutil.which("strace") and shutil.which("unshare")
    if not (usable and subprocess.run([*isolate, "true"]).returncode == 0):
        assert not os.environ.get("CI"), "CI must have strace and network namespaces"
        pytest.skip("needs strace and a network namespace")
    # gdprscan must switch telemetry off by itself. ONNX Runtime also keeps quiet in CI.
    environment = {
        name: os.environ[name]
        for name in ("PATH", "HOME", "GDPRSCAN_CACHE", "XDG_CACHE_HOME")
        if name in os.environ
    }

    def trace(*command):
        tracer = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", tmp_path / "trace"]
        result = subprocess.run([*isolate, *tracer, *command], env=environment, capture_output=True)
        return result.returncode, (tmp_path / "trace").read_text()

    assert "AF_INET" in trace(sys.executable, "-c", "import socket; socket.socket()")[1]
    files = [POLICY, POLICY.with_suffix(".md")]
    status, calls = trace(*GDPRSCAN, "check", *files, "--jobs", "2", "-o", tmp_path / "report.html")
    assert status == 1
    assert "AF_INET" not in calls


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*GDPRSCAN, "clauses", POLICY], **pipes) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes and process groups")
def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(tmp_path / "privacy.md")
    command = [*GDPRSCAN, "check", tmp_path / "privacy.md"]
    # Opening the pipe returns once gdprscan is reading from it.
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE) as process,
        (tmp_path / "privacy.md").open("w"),
    ):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)


def test_an_ascii_console_is_no_error():
    command = [*GDPRSCAN, "rules", "explain", "bundled-consent"]
    result = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_an_unexpected_error_exits_2_without_a_traceback(run, monkeypatch):
    monkeypatch.setattr("gdprscan.scanner.split_clauses", lambda document: 1 / 0)
    result = run("check", POLICY)
    assert result.exit_code == 2
    assert "ZeroDivisionError" in result.stdout + result.stderr


def test_clauses_shows_places_and_scores(run):
    text = "# Privacy\n\nWe sell hats. By using this site, you consent to our use of cookies.\n"
    heading, plain, fault = run("clauses", "-", stdin=text).stdout.splitlines()
    assert (heading, plain) == ("1:3      # Privacy", "3:1      We sell hats.")
    assert fault.startswith("3:15     By using")
    assert "[implied " in fault and "*" in fault
    listed = json.loads(run("clauses", "-", "--format", "json", stdin=text).stdout)
    assert listed["clauses"][2]["scores"]["implied"] > listed["thresholds"]["implied"]
