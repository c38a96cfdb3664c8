from pathlib import Path

import pytest

from gdprscan.discovery import find_documents


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def picked(folder, **options):
    found = find_documents([folder], **options)
    return {path.relative_to(folder).as_posix() for path in found.documents}


def test_a_folder_gives_its_notices_by_name_folder_or_title(tmp_path):
    notices = {
        "PRIVACY": "Text.",
        "site/TermsOfUse.html": "Text.",
        "site/cookie_notice.txt": "Text.",
        "legal/en/shop.md": "Text.",
        "i18n/shop-privacy.en-GB.json": "{}",
        "legal/en.json": "{}",
        "pages/cookie-policy/index.html": "Text.",
        "pages/1.md": "---\nlayout: page\nlang: en\ntitle: Our privacy statement\n---",
        "pages/2.html": "<html>\n<head>\n<title>Shop</title></head><h1><b>Terms of Use</b></h1>",
        "pages/3.txt": "Privacy Policy\n\nText.".encode("utf-16"),
    }
    others = {
        "README.md": "# Privacy policy generator",
        "legal/README.md": "Text.",
        "rules/cookie-wall.yaml": "message: Avoid this.",
        "legal/package.json": "{}",
        "docs/photos.md": "# Photos\n\nSome text.\n\nSee our privacy policy.",
        "src/cookies.py": "",
        "node_modules/x/privacy.md": "Text.",
        ".cache/privacy.md": "Text.",
        "legal/~$terms.docx": "",
    }
    make(tmp_path, notices | others)
    assert picked(tmp_path) == set(notices)


def test_what_is_skipped_is_named(tmp_path):
    make(tmp_path, dict.fromkeys(["privacy.md", "Terms.jsx", "terms.doc", "faq.md", "a.jsx"], "x"))
    remarks = {Path(it.path).name: it.message for it in find_documents([tmp_path]).remarks}
    assert set(remarks) == {"Terms.jsx", "terms.doc", tmp_path.name}
    assert "built" in remarks["Terms.jsx"]
    assert remarks[tmp_path.name].endswith("faq.md")


def test_a_named_file_counts_once_whatever_it_looks_like(tmp_path):
    make(tmp_path, {"README.md": "x", "privacy.md": "x"})
    (tmp_path / "loop").symlink_to(tmp_path)
    paths = [tmp_path / "README.md", tmp_path / "privacy.md"]
    assert find_documents([*paths, tmp_path]).documents == paths


@pytest.mark.parametrize(("name", "cause"), [("absent.md", "no such file"), (".", "nothing to")])
def test_a_path_that_gives_nothing_is_an_error(tmp_path, name, cause):
    (error,) = find_documents([tmp_path / name]).errors
    assert cause in error.error
