"""Seeded documents in every text format: positions point at the clause, and no text is lost."""

import html
import json
import random
import re
import textwrap

import pytest
import yaml

from gdprscan.clauses import split_clauses
from gdprscan.errors import UnreadableError
from gdprscan.markers import skip_markers

WORDS = [
    "data",
    "café",
    "R&D",
    "“ours”",
    "it's",
    "opt-out",
    "e.g. this",
    "Art. 6(1)(a)",
    "😀",
    "5%",
]
SCRAPS = [
    *WORDS,
    *"\n\r\t .:;!?()[]{}<>|*_`\\#-=&\"'•\u200b\u00ad\u00a0\ufb01\x1b",
    *["\n\n", "\n- ", "\n    ", "\n> ", "\n1. ", "(a) ", "8.3 ", "We ", ". By ", "**", "&amp;"],
    *["<p>", "</p>", "<li>", "<td>", "</table>", "<br>", "<pre>", "<!--", "-->", "<A b={1}>"],
    *["{{", "}}", "{%", "%}", "\n.. ", "::", "\n--- ---\n", "\n|-|-|\n", "\n+---+\n", "\n```\n"],
]


def paragraphs(rng):
    """Paragraphs of sentences, each of which opens and closes with a word of its own."""
    numbers = iter(range(1000))
    return [
        [
            f"Open{number} {' '.join(rng.choices(WORDS, k=rng.randint(1, 25)))} close{number}."
            for _, number in zip(range(rng.randint(1, 4)), numbers, strict=False)
        ]
        for _ in range(rng.randint(1, 8))
    ]


def wrapped(rng, texts, bullets):
    width = rng.randint(40, 120)
    indents = [rng.choice([("", ""), *bullets]) for _ in texts]
    return "\n\n".join(
        textwrap.fill(text, width, initial_indent=a, subsequent_indent=b, break_on_hyphens=False)
        for text, (a, b) in zip(texts, indents, strict=True)
    )


def emphasised(texts, markup):
    return [text.replace("data", markup) for text in texts]


WRITERS = {
    "txt": lambda rng, texts: wrapped(rng, texts, [("• ", "  "), ("(a) ", "    ")]),
    "md": lambda rng, texts: wrapped(
        rng, emphasised(texts, "**[da&#116;a](/x)**"), [("- ", "  "), ("> ", "> "), ("1. ", "   ")]
    ),
    "mdx": lambda rng, texts: wrapped(rng, emphasised(texts, "<B>data</B>"), [("* ", "  ")]),
    "rst": lambda rng, texts: wrapped(rng, emphasised(texts, ":ref:`data`"), [("* ", "  ")]),
    "html": lambda rng, texts: "".join(
        f"<{(tag := rng.choice(['p', 'li', 'td']))}>\n{text}</{tag}>"
        for text in emphasised(map(html.escape, texts), "<i>da</i>&shy;ta")
    ),
    "json": lambda rng, texts: json.dumps({"a": texts}, ensure_ascii=rng.random() < 0.5, indent=1),
    "yaml": lambda rng, texts: yaml.dump(
        {"a": texts},
        default_style=rng.choice([None, '"', "'", "|", ">"]),
        allow_unicode=rng.random() < 0.5,
        width=rng.randint(30, 100),
    ),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_sentence_is_one_clause_at_its_place(read, suffix):
    for seed in range(60):
        rng = random.Random(seed)
        written = paragraphs(rng)
        source = WRITERS[suffix](rng, [" ".join(sentences) for sentences in written])
        source = source.replace("\n", rng.choice(["\n", "\r\n"]))
        clauses = split_clauses(read(f"a.{suffix}", source))
        sentences = [sentence for paragraph in written for sentence in paragraph]
        assert [clause.text for clause in clauses] == sentences, seed
        lines = source.split("\n")
        for number, clause in enumerate(clauses):
            place = clause.location
            assert lines[place.line - 1][place.column - 1 :].startswith(f"Open{number}"), seed
            assert lines[place.end_line - 1][: place.end_column - 1].endswith(f"close{number}."), (
                seed
            )


@pytest.mark.parametrize("suffix", WRITERS)
def test_in_any_jumble_no_words_are_lost_and_letters_point_at_themselves(read, suffix):
    clauses_seen = 0
    for seed in range(250):
        source = "".join(random.Random(seed).choices(SCRAPS, k=60))
        if suffix in ("json", "yaml"):
            source = json.dumps([source], ensure_ascii=False)
        try:
            document = read(f"a.{suffix}", source)
        except UnreadableError:
            continue
        unclaimed = [list(block.text) for block in document.blocks]
        for clause in split_clauses(document):
            start, end = clause.span
            assert clause.text.endswith(document.blocks[clause.block].text[start:end]), seed
            assert "\0" not in unclaimed[clause.block][start:end], seed
            unclaimed[clause.block][start:end] = "\0" * (end - start)
            clauses_seen += 1
        for block, rest in zip(document.blocks, unclaimed, strict=True):
            # Only clause numbers, such as (a), may have letters and yet be in no clause.
            for piece in "".join(rest).split("\0"):
                assert not re.search(r"[^\W\d_]", piece.replace("(a)", "")) or skip_markers(
                    piece.lstrip()
                ), seed
            for letter in re.finditer("[cdeWB]", block.text):
                assert source[block.trace(letter.start()).source] == letter[0], seed
    assert clauses_seen > 250
