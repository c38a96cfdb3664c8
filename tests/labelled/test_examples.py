import pytest

from gdprscan.errors import GdprscanError
from gdprscan.labelled.examples import Example, read_examples

EXPECTED = [
    Example(
        text="You consent, naturally, to “all” this.", labels=["implied", "blanket"], kind="terms"
    ),
    Example(text="We sell cafés.", labels=[]),
]
CSV = 'text,labels,kind\n"You consent, naturally, to “all” this.",implied blanket,terms\n'
CSV += "We sell cafés.,,\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.csv", CSV.encode()),
        ("windows.csv", CSV.replace("\n", "\r\n").encode("cp1252")),
        ("utf-16.CSV", CSV.encode("utf-16")),
        (
            "spreadsheet.csv",
            "\ufeffOur labels;;\n\nText; Labels ;Kind\n"
            'You consent, naturally,\u00a0to “all” this.;"Implied; Blanket";Terms\n'
            ";;\nWe sell cafés.;\n".encode(),
        ),
        (
            "rows.jsonl",
            '{"text": "You consent, naturally, to “all” this.", "labels": ["implied", "blanket"], '
            '"kind": "terms"}\n\n{"text": "We sell cafés.", "labels": [], "note": 1}'.encode(),
        ),
    ],
)
def test_files_as_people_save_them_give_the_same_rows(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_examples(tmp_path / name) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "text,labels\nFine.,implyed\n", "a.csv:2: unknown label 'implyed'"),
        ("a.csv", "text,labels\nOne, two.,implied\n", "a.csv:2: more cells than the header"),
        ("a.csv", 'text,labels\n"Open.,implied\nFine.,\n', "a.csv:3: unexpected end of data"),
        ("a.csv", "sentence,label\nFine.,\n", "no header row"),
        ("a.csv", "text,labels\nFine.,\n```\n", "a.csv:3: no cell for the labels"),
        ("a.csv", "text,labels\n", "holds no rows"),
        ("a.jsonl", '{"text": "Fine."}', "a.jsonl:1: labels: Field required"),
        ("a.jsonl", '{"text": " ", "labels": []}', "a.jsonl:1: text: .*empty"),
        ("a.jsonl", '\n{"text": ', "a.jsonl:2: not a line of JSON"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(GdprscanError, match=message):
        read_examples(tmp_path / name)


def test_own_labels_are_accepted_once_listed(tmp_path):
    (tmp_path / "a.csv").write_text("text,labels\nWe keep it for ever.,retention\n")
    assert read_examples(tmp_path / "a.csv", ["Retention"])[0].labels == {"Retention"}
