"""The question that an untuned chat model is asked about a clause.

It is one multiple-choice question with a one-word answer, and the clause comes last. So a clause
costs one forward pass over its own tokens, and all that precedes it can be cached.
"""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdprscan.document import Kind
from gdprscan.labels import LABELS
from gdprscan.rules import RuleSet

THRESHOLDS = dict.fromkeys(LABELS, 0.5)


class Answer(NamedTuple):
    # Only its first token is scored, so it is a common word with a first letter of its own.
    word: str
    labels: tuple[str, ...]
    meaning: str
    # The rule whose file supplies the law and an example.
    rule: str | None = None


ANSWERS = (
    Answer(
        "Implied",
        ("implied",),
        "using the service, or handing over data, is said to be consent to data processing or to "
        "the privacy notice.",
        "implied-consent",
    ),
    Answer(
        "Default",
        ("default_on",),
        "the reader is opted in until they object.",
        "default-on-consent",
    ),
    Answer(
        "Open",
        ("blanket",),
        "one consent covers any purpose, any recipient or many purposes at once.",
        "blanket-consent",
    ),
    Answer(
        "Changes",
        ("changes",),
        "continued use is said to accept changes to the privacy notice.",
        "consent-to-changes",
    ),
    Answer(
        "Terms",
        ("bundled",),
        "accepting the terms, signing up or ordering is said to be consent to data processing, or "
        "the privacy notice is made part of the terms.",
        "bundled-consent",
    ),
    Answer(
        "Both",
        ("implied", "bundled"),
        "using the service is said to accept both the terms and the privacy notice.",
    ),
    Answer(
        "Required",
        ("conditional",),
        "whoever does not accept the privacy notice or optional processing must leave.",
        "conditional-consent",
    ),
    Answer(
        "Locked",
        ("barrier",),
        "withdrawing consent is ruled out, made hard or penalised.",
        "withdrawal-barrier",
    ),
    Answer(
        "Asked", ("relies",), "no fault; data is used only with the reader's consent or opt-in."
    ),
    Answer("Withdraw", ("withdraw",), "no fault; the reader may withdraw consent."),
    Answer("Method", ("withdraw", "how"), "no fault; it says how to withdraw consent."),
    Answer("None", (), "anything else, as most sentences are."),
)

_TASK = (
    "You review privacy notices, cookie notices and terms under the GDPR. Consent to the use of "
    "personal data must be freely given, specific, informed and unambiguous (Article 4(11)), "
    "separate from other matters, and as easy to withdraw as to give (Article 7).\n\n"
    "Label each sentence with the one word that fits it best:"
)
_DOCUMENTS = {"privacy": "Privacy notice", "cookies": "Cookie notice", "terms": "Terms of use"}
# Examples of the answers that have no rule of their own.
_EXAMPLES: tuple[tuple[str, Kind, str], ...] = (
    ("None", "privacy", "We keep your invoices for ten years, as tax law demands."),
    ("Asked", "privacy", "We look up your location only once you have given us permission."),
    ("None", "terms", "By ordering from us you agree that Irish law governs the sale."),
    ("Withdraw", "privacy", "Where you have consented, you are free to revoke that consent."),
    (
        "Both",
        "terms",
        "Visiting the site means that you accept these Terms and our Privacy Policy.",
    ),
    (
        "Method",
        "cookies",
        "To take back your consent, open Cookie settings at the foot of the page.",
    ),
    ("None", "privacy", "You may ask us for a copy of your data, or object to its use."),
)


@dataclass(frozen=True)
class Prompt:
    instructions: str
    # Questions with their answers. Empty for zero-shot.
    examples: tuple[tuple[str, str], ...]

    def messages(self, text: str, kind: Kind) -> list[dict[str, str]]:
        """Only user and assistant turns, since some chat templates refuse a system message."""
        turns = [turn for example in self.examples for turn in example] + [_question(text, kind)]
        turns[0] = f"{self.instructions}\n\n{turns[0]}"
        return [
            {"role": "assistant" if i % 2 else "user", "content": turn}
            for i, turn in enumerate(turns)
        ]

    def model_name(self, model: str, identity: bytes) -> str:
        """Reports warn of an untuned model when its name has that word."""
        digest = hashlib.sha256(repr(self.messages("", "privacy")).encode() + identity).hexdigest()
        return f"{model} (untuned, {'few' if self.examples else 'zero'}-shot) {digest[:12]}"


def build_prompt(rules: RuleSet, few_shot: bool) -> Prompt:
    """Rules that are switched off stay in it, so that a setting moves no other rule's findings."""
    lines, faults = [], []
    for answer in ANSWERS:
        line = f"{answer.word}: {answer.meaning}"
        if answer.rule:
            rule = rules.get(answer.rule)
            law = f"Article {', '.join(rule.articles)}: " if rule.articles else ""
            line += f" {law}{rule.why or rule.message}"
            faults += [
                (answer.word, shown.kind or "privacy", shown.text) for shown in rule.fires[:1]
            ]
        lines.append(line)
    instructions = "\n".join([_TASK, *lines, "", "Answer with that one word and nothing else."])
    # Faults and harmless sentences take turns, so that the order suggests no answer.
    mixed = [shown for i, other in enumerate(_EXAMPLES) for shown in (*faults[i : i + 1], other)]
    examples = tuple((_question(text, kind), word) for word, kind, text in mixed)
    return Prompt(instructions, examples if few_shot else ())


def label_logits(answer_logits: NDArray[np.floating]) -> NDArray[np.floating]:
    """For each label, by how much its likeliest answer leads the likeliest without it.

    A label therefore reaches its threshold just when the model's first choice has it.
    """
    has = np.array([[label in answer.labels for answer in ANSWERS] for label in LABELS])
    best_with, best_without = np.where([has, ~has], answer_logits, -np.inf).max(2)
    return best_with - best_without


def _question(text: str, kind: Kind) -> str:
    return f'{_DOCUMENTS[kind]}: "{text}"\nLabel?'
