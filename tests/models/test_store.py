import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gdprscan.errors import GdprscanError
from gdprscan.models import encoder_build, store
from gdprscan.models.manifest import read_manifest
from gdprscan.resources import ADAPTERS

ENCODER = ADAPTERS / "encoder"
FAULT = "By using this website, you consent to our use of tracking cookies."


def test_an_interrupted_or_concurrent_first_run_leaves_one_whole_model(tmp_path, monkeypatch, run):
    monkeypatch.setenv("GDPRSCAN_CACHE", str(tmp_path))
    build, builds = encoder_build.build_encoder, []

    def interrupted_once(adapter, base, folder):
        builds.append(folder)
        if len(builds) == 1:
            (folder / "model.onnx").write_text("half")
            raise KeyboardInterrupt
        build(adapter, base, folder)

    monkeypatch.setattr(encoder_build, "build_encoder", interrupted_once)
    assert run("model", "pull").exit_code == 130
    assert "built in" not in run("model", "list").stdout
    # What a killed process leaves behind.
    builds[0].mkdir()
    (builds[0] / "model.onnx").write_text("half")

    with ThreadPoolExecutor(3) as pool:
        [folder] = set(pool.map(store.ensure_built, [ENCODER] * 3))
    assert len(builds) == 2
    assert f"built in {folder}" in run("model", "list").stdout
    assert "implied-consent" in run("check", "-", "--model", folder, stdin=FAULT).stdout


def test_pull_makes_a_folder_to_carry_and_overwrites_nothing(tmp_path, run, scanner):
    assert run("model", "pull", "--to", tmp_path / "carried").exit_code == 0
    result = run("check", "-", "--model", tmp_path / "carried", "--format", "json", stdin=FAULT)
    assert result.exit_code == 1
    assert scanner.tool.model in result.stdout
    assert "is not an empty folder" in run("model", "pull", "--to", tmp_path).stderr


def test_without_a_model_or_a_network_check_exits_2_and_says_how_to_bring_one(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "GDPRSCAN_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "gdprscan", "check", "-"]
    result = subprocess.run(
        command, input=FAULT, text=True, capture_output=True, env=os.environ | offline
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "model pull --to" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_damaged_model_is_named(tmp_path, run):
    folder = shutil.copytree(ENCODER, tmp_path / "damaged")
    (folder / "model.onnx").write_text("half")
    result = run("check", "-", "--model", folder, stdin=FAULT)
    assert result.exit_code == 2
    assert f"cannot load the model in {folder}" in result.stderr


def test_a_newer_format_is_refused(tmp_path):
    text = (ENCODER / "gdprscan.json").read_text().replace('"format": 1', '"format": 2')
    (tmp_path / "gdprscan.json").write_text(text)
    with pytest.raises(GdprscanError, match="newer gdprscan"):
        read_manifest(tmp_path)
