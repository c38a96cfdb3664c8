"""Each rule's manual entry. Run as a module, this prints docs/rules.md."""

from collections.abc import Iterator

from gdprscan.document import KINDS
from gdprscan.rules.loading import load_rules
from gdprscan.rules.schema import Example, Rule

_INTRODUCTION = """\
<!-- Generated from rules/*.yaml: python -m gdprscan.rules.manual > docs/rules.md -->

# Rules

Errors and warnings fail the default gate. Notes point to things worth a look, and do not. A finding
says that a wording cannot amount to valid consent, or that something was not found in a document.
It does not say that the processing is unlawful, since another legal basis may apply.

A clause that is plainly meant only for readers outside the EU gives
[at most a note](writing-rules.md#readers-outside-the-eu). Articles are the GDPR's. Judgments bind;
guidelines and opinions are regulators' views. The severities and examples are model-written and are
not legal advice.

`gdprscan rules explain RULE` prints an entry. The [configuration](configuration.md) switches rules
off or changes their severity, and you can [write your own](writing-rules.md).
"""


def status(rule: Rule) -> str:
    return rule.severity if rule.enabled else "off"


def entry(rule: Rule) -> Iterator[tuple[str, list[str]]]:
    """The titled parts of a rule's entry. A user's rule may lack most of them."""
    kinds = "" if rule.kinds == KINDS else f", of the kinds: {', '.join(rule.kinds)}"
    subject = "Each clause" if rule.scope == "clause" else "The whole document"
    severity = rule.severity if rule.enabled else f"{rule.severity}, once it is switched on"
    if rule.sure_at:
        severity += f"; a note where the model's score is below {rule.sure_at}"
    parts = {
        "Severity": [severity],
        "Articles": [", ".join(rule.articles)],
        "Looks at": [subject + kinds],
        "Why it matters": [rule.why],
        "What to do": [rule.advice],
        "Wording to use": [rule.wording],
        "Variants": [
            f"{case.severity or rule.severity}: {case.message or rule.message}"
            for case in rule.cases
        ],
        "Fires on": [_quoted(example) for example in rule.fires],
        "Does not fire on": [_quoted(example) for example in rule.passes],
        "Sources": list(rule.sources),
    }
    return ((title, items) for title, items in parts.items() if any(items))


def _quoted(example: Example) -> str:
    remarks = ", ".join(filter(None, (example.kind and f"in {example.kind}", example.severity)))
    return f'"{" ".join(example.text.split())}"' + (f" ({remarks})" if remarks else "")


def markdown() -> str:
    rules = load_rules().all
    lines = [_INTRODUCTION, "| Rule | Severity | Articles | Finding |", "|---|---|---|---|"]
    for rule in rules:
        link = f"[`{rule.id}`](#{rule.id})"
        lines.append(f"| {link} | {status(rule)} | {', '.join(rule.articles)} | {rule.message} |")
    for rule in rules:
        lines += ["", f"## {rule.id}", "", rule.message, ""]
        for title, items in entry(rule):
            if len(items) == 1:
                lines.append(f"- **{title}:** {items[0]}")
            else:
                lines += [f"- **{title}:**", *(f"  - {item}" for item in items)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(markdown(), end="")
