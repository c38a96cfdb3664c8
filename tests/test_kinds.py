import pytest

from gdprscan.document import Source
from gdprscan.kinds import detect_kind
from gdprscan.readers import read_document

TERMS = "We are not liable, give no warranty and may terminate this agreement. " * 5
PRIVACY = "We collect personal data, and a cookie helps with that processing. " * 5
COOKIES = "This cookie lasts a day, and that cookie a year. " * 5


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.md", "By staying you agree to our terms.", "privacy"),
        ("a.md", "# Terms of Use\n\nBe kind.", "terms"),
        ("a.md", "---\ntitle: Cookie notice\n---\nBe kind.", "cookies"),
        ("termsOfService.md", "Be kind.", "terms"),
        ("legal/cookies/index.md", "Be kind.", "cookies"),
        ("photos.md", "Be kind.", "privacy"),
        ("a.md", TERMS, "terms"),
        ("a.md", PRIVACY, "privacy"),
        ("a.md", COOKIES, "cookies"),
        ("a.md", f"# Privacy and cookies\n\n{PRIVACY}", "privacy"),
        ("privacy.md", f"# Terms of Use\n\n{TERMS}", "terms"),
        ("a.md", f"Privacy Policy\n\n{TERMS}", "terms"),
        ("a.md", f"{PRIVACY}\n\n## Cookies\n\nWe set one.", "privacy"),
    ],
)
def test_kind(name, text, kind):
    assert detect_kind(read_document(Source(name, text.encode()))) == kind
