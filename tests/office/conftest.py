"""Builders for small PDF and Word files, each with just the feature under test."""

import hashlib
import io
import os
import shutil
import zipfile
import zlib
from xml.sax.saxutils import escape

import pytest

from gdprscan.clauses import split_clauses
from gdprscan.document import Location, Source
from gdprscan.readers import read_document
from gdprscan.results import DocumentResult, Finding, Reading


class Pdf:
    """Pages of drawing commands in Helvetica. `y` counts down from the top of an A4 page."""

    # Characters outside Windows-1252 take the codes from 128 on.
    EXTRA = "\uf0b7\ufb01\ufffd\u019f\x03\U0001f512"

    def text(self, x, y, words, size=10, bold=False, matrix="1 0 0 1"):
        codes = bytes(
            128 + self.EXTRA.index(each) if each in self.EXTRA else each.encode("cp1252")[0]
            for each in words
        )
        font = "Bold" if bold else "Plain"
        return f"BT /{font} {size} Tf {matrix} {x} {842 - y} Tm <{codes.hex()}> Tj ET\n"

    def lines(self, x, y, *lines, leading=13, **style):
        return "".join(
            self.text(x, y + row * leading, line, **style) for row, line in enumerate(lines)
        )

    def picture(self, pixels, height=842):
        """A grey picture as wide as the page, at its foot."""
        rows, columns = pixels.shape
        header = f"/W {columns} /H {rows} /BPC 8 /CS /G /F [/AHx /Fl]"
        data = zlib.compress(pixels.astype("uint8").tobytes()).hex()
        return f"q 595 0 0 {height} 0 0 cm BI {header} ID {data}> EI Q\n"

    def scan(self, page, **place):
        """A picture of what `page` draws."""
        import pypdfium2

        bitmap = pypdfium2.PdfDocument(self.build(page))[0].render(1.5, grayscale=True)
        return self.picture(bitmap.to_numpy().reshape(bitmap.height, bitmap.width), **place)

    def build(self, *pages, extra=""):
        mapped = " ".join(
            f"<{128 + at:x}> <{each.encode('utf-16-be').hex()}>"
            for at, each in enumerate(self.EXTRA)
        )
        unicode_map = f"begincmap {len(self.EXTRA)} beginbfchar {mapped} endbfchar endcmap"
        font = (
            "<</Type/Font/Subtype/Type1/BaseFont/{}/ToUnicode 5 0 R/Encoding"
            "<</BaseEncoding/WinAnsiEncoding/Differences[128/bullet/fi/a/b/c/d]>>>>"
        )
        kids = " ".join(f"{6 + 2 * at} 0 R" for at in range(len(pages)))
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
            font.format("Helvetica").encode(),
            font.format("Helvetica-Bold").encode(),
            self._stream(unicode_map),
        ]
        for page in pages:
            objects.append(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
                f"/Resources<</Font<</Plain 3 0 R/Bold 4 0 R>>>>{extra}>>".encode()
            )
            objects.append(self._stream(page))
        data, table = bytearray(b"%PDF-1.7\n"), b"0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        size = len(objects) + 1
        ending = b"xref\n0 %d\n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        return bytes(data) + ending % (size, table, size, len(data))

    def _stream(self, text):
        packed = zlib.compress(text.encode())
        return b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)

    def read(self, *pages, **options):
        return read_document(Source("notice.pdf", self.build(*pages, **options)))

    def texts(self, *pages, **options):
        return [block.text for block in self.read(*pages, **options).blocks]

    def encrypted(self, data, user_password):
        from pypdf import PdfWriter

        writer, copy = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
        writer.encrypt(user_password, "owner", permissions_flag=0, algorithm="AES-128")
        writer.write(copy)
        return copy.getvalue()


class Docx:
    OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    PACKAGE = "http://schemas.openxmlformats.org/package/2006"
    TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    NAMESPACES = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
        'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
        f'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:r="{OFFICE}"'
    )

    def run(self, text, properties=""):
        return (
            f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'
        )

    def p(self, *parts, properties=""):
        runs = "".join(part if part.startswith("<w:") else self.run(part) for part in parts)
        return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"

    def text_box(self, content):
        box = f"<w:pict><v:shape><v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox></v:shape></w:pict>"  # noqa: E501
        choices = f'<mc:Choice Requires="v">{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>'
        return f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"

    def parts(self, body, **others):
        """Each of `others` names a kind of part, which is also its relationship's id."""
        parts = {"word/document.xml": self._part("document", f"<w:body>{body}</w:body>")}
        types = f'<Override PartName="/word/document.xml" ContentType="{self.TYPES}.document.main+xml"/>'  # noqa: E501
        for kind, content in others.items():
            parts[f"word/{kind}.xml"] = self._part("ftr" if kind == "footer" else kind, content)
            types += (
                f'<Override PartName="/word/{kind}.xml" ContentType="{self.TYPES}.{kind}+xml"/>'
            )
        return {
            "[Content_Types].xml": f'<Types xmlns="{self.PACKAGE}/content-types">{types}</Types>',
            "_rels/.rels": self._links({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": self._links({kind: f"{kind}.xml" for kind in others}),
            **parts,
        }

    def _part(self, root, content):
        return f"<w:{root} {self.NAMESPACES}>{content}</w:{root}>"

    def _links(self, targets):
        links = "".join(
            f'<Relationship Id="{kind}" Type="{self.OFFICE}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{self.PACKAGE}/relationships">{links}</Relationships>'

    def zip(self, parts):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return data.getvalue()

    def build(self, body, **others):
        return self.zip(self.parts(body, **others))

    def open(self, data):
        return read_document(Source("notice.docx", data))

    def read(self, body, **others):
        return self.open(self.build(body, **others))

    def texts(self, body, **others):
        return [block.text for block in self.read(body, **others).blocks]


@pytest.fixture
def pdf():
    return Pdf()


@pytest.fixture
def docx():
    return Docx()


@pytest.fixture
def flagged():
    """Reads a file, and makes a finding of the clause that holds each given phrase."""

    def flagged(path, data, *wanted):
        document = read_document(Source(path, data))
        clauses = split_clauses(document)
        findings = []
        for phrase, fields in ((each, {}) if isinstance(each, str) else each for each in wanted):
            [index] = [
                at for at, clause in enumerate(clauses) if phrase and phrase in clause.text
            ] or [None]
            assert phrase is None or index is not None
            usual = {
                "rule": "implied-consent",
                "severity": "error",
                "articles": ("4(11)",),
                "requirement": "unambiguous",
                "message": "Browsing cannot amount to valid consent.",
                "why": "Consent takes a clear act.",
                "advice": "Ask first.",
                "wording": "Tick here to agree.",
                "sources": (),
                "scope": "clause" if phrase else "document",
                "text": clauses[index].text if phrase else "",
                "location": clauses[index].location if phrase else Location(),
                "clause": index,
                "highlights": (),
                "confidence": 0.9,
                "label": None,
                "fingerprint": "0",
            }
            findings.append(Finding(**usual | fields))
        return DocumentResult(
            path,
            sha256=hashlib.sha256(data).hexdigest(),
            findings=tuple(findings),
            gaps=document.gaps,
            reading=Reading(document, "privacy", clauses, ({},) * len(clauses), {}),
        )

    return flagged


@pytest.fixture
def program():
    def program(name):
        if not shutil.which(name):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {name}")
        return name

    return program
