import hashlib

import pytest

from gdprscan.document import Source
from gdprscan.errors import UnreadableError
from gdprscan.readers import read_document

NOTICE = "Café Lumière’s notice\n\nWe keep your “profile” for a year.\nThen we erase it.\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "a.md", "A.RST"])
def test_text_as_other_systems_save_it(places, name, line_end, encoding):
    assert places(name, NOTICE.replace("\n", line_end).encode(encoding)) == places(name, NOTICE)


@pytest.mark.parametrize("invisible", ["\u00ad", "\u200b", "\u2060", "\ufeff"])
def test_invisible_characters_hide_no_word(outline, invisible):
    assert outline("a.txt", f"You con{invisible}sent to it.") == ["p You consent to it."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!DOCTYPE html><p>We use cookies.</p>", "html"),
        ('{"banner": "We use cookies."}', "json"),
        ("# Cookies\n\nWe use cookies.", "markdown"),
        ("[Home](/) We use cookies.", "markdown"),
        ("{company} uses cookies.", "text"),
    ],
)
def test_standard_input_is_sniffed(read, text, expected):
    assert read("-", text).format == expected


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b"", "empty"),
        ("a.md", b" \n\n---\n", "holds no text"),
        ("a.txt", bytes(range(128)) * 4, "binary"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("Privacy.tsx", b"export default 1", "built HTML page"),
        ("-", b"{\\rtf1 We use cookies.}", "RTF"),
    ],
)
def test_what_cannot_be_read_names_its_cause(refusal, name, data, cause):
    assert cause in refusal(name, data)


def test_limits_on_lines_and_markup(refusal):
    assert "500,000 lines" in refusal("a.txt", "a\n" * 500_001)
    assert "1,000,000 characters of markup" in refusal("a.md", "*a* " * 500_001)


def test_files_on_disk(tmp_path):
    path = tmp_path / "notice.md"
    with pytest.raises(UnreadableError, match="no such file"):
        read_document(Source(str(path)))
    path.write_bytes(NOTICE.encode())
    assert read_document(Source(str(path))).sha256 == hashlib.sha256(NOTICE.encode()).hexdigest()
    with path.open("wb") as file:
        file.truncate(10_000_001)
    with pytest.raises(UnreadableError, match="limit of 10 MB"):
        read_document(Source(str(path)))
