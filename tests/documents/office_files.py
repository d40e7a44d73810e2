"""docx and xlsx files with just the XML that a test is about."""

import io
import zipfile

from tests.helpers import as_docx

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def rewritten(data, change):
    """`change` gets each member's name and bytes, and gives its new bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


def as_strict(data):
    def change(name, xml):
        for family in (b"wordprocessingml", b"spreadsheetml", b"officeDocument"):
            xml = xml.replace(b"schemas.openxmlformats.org/%s/2006" % family, b"purl.oclc.org/ooxml/" + family)
        return xml

    return rewritten(data, change)


def word_file(*body, numbering="", styles=""):
    parts = {
        "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
        "word/numbering.xml": f"<w:numbering {_NAMESPACES}>{numbering}</w:numbering>",
        "word/styles.xml": f"<w:styles {_NAMESPACES}>{styles}</w:styles>",
    }
    return rewritten(as_docx([]), parts.get)


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, settings=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def cell(text, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{text if text.startswith('<') else paragraph(text)}</w:tc>"


def row(*cells, settings=""):
    return (
        f"<w:tr><w:trPr>{settings}</w:trPr>{''.join(own if own.startswith('<') else cell(own) for own in cells)}</w:tr>"
    )


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"
