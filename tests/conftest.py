import io
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest


@pytest.fixture(scope="session")
def scanner():
    from gdprscan import Scanner

    return Scanner(keep_text=True)


@pytest.fixture(scope="session")
def run():
    """Runs the command line in this process, which spares each test the start-up."""
    from gdprscan.cli import main

    def run(*arguments, cwd=None, stdin=None):
        data = stdin.encode() if isinstance(stdin, str) else stdin or b""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with (
            chdir(cwd or "."),
            patch.object(sys, "argv", ["gdprscan", *map(str, arguments)]),
            patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stopped,
        ):
            main()
        return SimpleNamespace(
            exit_code=stopped.value.code,
            stdout=out.buffer.getvalue().decode(),
            stderr=err.buffer.getvalue().decode(),
        )

    return run
