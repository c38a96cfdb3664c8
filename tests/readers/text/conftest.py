import pytest

from gdprscan.clauses import split_clauses
from gdprscan.document import Source
from gdprscan.errors import UnreadableError
from gdprscan.readers import read_document


@pytest.fixture(scope="session")
def read():
    def read(name, text):
        return read_document(Source(name, text.encode() if isinstance(text, str) else text))

    return read


@pytest.fixture(scope="session")
def outline(read):
    """A document's blocks, each as its role's first letter, its level and its text."""
    return lambda name, text: [
        f"{block.role[0]}{block.level or ''} {block.text}" for block in read(name, text).blocks
    ]


@pytest.fixture(scope="session")
def places(read):
    """The line and column of each clause."""
    return lambda name, text: {
        clause.text: (clause.location.line, clause.location.column)
        for clause in split_clauses(read(name, text))
    }


@pytest.fixture(scope="session")
def comments(read):
    return lambda name, text: [
        (comment.text, comment.location.line, comment.location.column)
        for comment in read(name, text).comments
    ]


@pytest.fixture(scope="session")
def refusal(read):
    def refusal(name, text):
        with pytest.raises(UnreadableError) as raised:
            read(name, text)
        return str(raised.value)

    return refusal
