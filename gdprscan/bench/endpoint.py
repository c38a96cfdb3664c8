"""Puts the prompts to an OpenAI-compatible server. It sends text away, so only `bench` may."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from gdprscan.document import Kind, Span
from gdprscan.errors import GdprscanError
from gdprscan.labels import LABELS
from gdprscan.models.model import Model
from gdprscan.models.prompts import ANSWERS, THRESHOLDS, Prompt, build_prompt
from gdprscan.results import Scores
from gdprscan.rules import RuleSet

# Seconds to connect, and to wait for an answer. A server on a CPU needs long for its first.
TIMEOUT = (10, 180)
RETRY = Retry(
    total=4,
    backoff_factor=1,
    allowed_methods=None,
    status_forcelist=(408, 429, 500, 502, 503, 504, 529),
    raise_on_status=False,
    retry_after_max=120,
)
# After this many failed requests in a row, a score would measure the connection and not the model.
_MOST_FAILURES = 3
_LABELS_OF = {answer.word.lower(): answer.labels for answer in ANSWERS}
# One word, perhaps in quotes or Markdown or after "Label:". An explanation may follow a stop.
_ANSWER = re.compile(r"\W*(?:(?:label|answer)\W+)?([a-z]+)[\"'”’*` ]*(?:$|[\n.:(–—-])")


def open_endpoint(
    url: str, model_name: str | None, rules: RuleSet, screen: Path | None, few_shot: bool = True
) -> Model:
    """Without `model_name`, the server must offer just one model.

    The model cannot be sent to worker processes, where its count of unusable answers would be lost.
    """
    server = _Server(url)
    model_name = model_name or server.only_model()
    prompt = build_prompt(rules, few_shot)
    classifier = EndpointClassifier(server, model_name, prompt)
    name = prompt.model_name(model_name, f"{server.url} {model_name}".encode())
    return Model(name, THRESHOLDS, lambda: classifier, (), screen)


class _RequestError(GdprscanError):
    """A request failed, and so did its retries."""


class _Server:
    def __init__(self, url: str) -> None:
        if not re.match(r"https?://[^/?#\[]|https?://\[[^\]]+\]", url):
            raise GdprscanError(
                f"the endpoint must be a URL such as http://localhost:8080/v1: {url}"
            )
        parts = urlsplit(url)
        if "@" in parts.netloc:
            raise GdprscanError("put the endpoint's key in OPENAI_API_KEY, not in its URL")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.url = f"{parts.scheme}://{parts.netloc}{path}"
        self._query = parts.query
        self._session = requests.Session()
        self._session.mount(f"{parts.scheme}://", HTTPAdapter(max_retries=RETRY))
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise GdprscanError("OPENAI_API_KEY holds a space or a character that no key has")
        if self._key:
            self._session.headers["Authorization"] = f"Bearer {self._key}"

    def request(self, path: str, body: dict[str, Any] | None = None) -> Any:
        url = f"{self.url}/{path}"
        try:
            response = self._session.request(
                "POST" if body else "GET",
                url,
                params=self._query,
                json=body,
                timeout=TIMEOUT,
                allow_redirects=False,
            )
            if response.status_code == 200:
                return response.json()
        except requests.JSONDecodeError as error:
            raise _RequestError(f"{url} did not answer with JSON") from error
        except requests.RequestException as error:
            cause = getattr(error.args[0], "reason", error) if error.args else error
            raise _RequestError(f"no answer from {url}: {cause}") from error
        said = response.text.replace(self._key, "[key]") if self._key else response.text
        hint = " Check OPENAI_API_KEY." if response.status_code in (401, 403) else ""
        raise _RequestError(
            f"{url} answered {response.status_code}: {' '.join(said.split())[:300]!r}.{hint}"
        )

    def only_model(self) -> str:
        match self.request("models"):
            case {"data": [{"id": str(name)}]}:
                return name
        raise GdprscanError(
            f"{self.url}/models does not list just one model; pass --endpoint-model"
        )


class EndpointClassifier:
    """Reads the answer's text, because many servers give no token probabilities."""

    def __init__(self, server: _Server, model_name: str, prompt: Prompt) -> None:
        # How many clauses got no answer, or one that is not among the choices.
        self.unusable = 0
        self._server = server
        self._prompt = prompt
        self._model_name = model_name
        self._settings = {"temperature": 0, "max_tokens": 16}
        # A server that has never answered is given up on at once.
        self._failures_left = 1

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        """One request at a time, whatever `threads` is, so that timings are a request's latency."""
        return [self._score_one(text, kind) for text in texts]

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        return []

    def _score_one(self, text: str, kind: Kind) -> Scores:
        try:
            answer = self._ask(text, kind)
            self._failures_left = _MOST_FAILURES
        except _RequestError:
            self._failures_left -= 1
            if self._failures_left <= 0:
                raise
            answer = ""
        found = _ANSWER.match(answer.lower())
        labels = _LABELS_OF.get(found[1]) if found else None
        self.unusable += labels is None
        return {label: float(label in (labels or ())) for label in LABELS}

    def _ask(self, text: str, kind: Kind) -> str:
        body = {"model": self._model_name, "messages": self._prompt.messages(text, kind)}
        try:
            reply = self._server.request("chat/completions", body | self._settings)
        except _RequestError as error:
            # Reasoning models refuse both settings, and name the one that they refuse.
            if not (refused := [name for name in self._settings if name in str(error)]):
                raise
            del self._settings[refused[0]]
            return self._ask(text, kind)
        match reply:
            case {"choices": [{"message": dict(message)}, *_]}:
                return str(message.get("content") or "")
        raise _RequestError(f"{self._server.url} did not answer with a chat completion")
