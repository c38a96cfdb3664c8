from gdprscan.document import Anchor
from gdprscan.readers.blocks import BlockBuilder


def test_folds_spaces_drops_invisibles_and_expands_ligatures():
    source = "  Pro\ufb01les need\u00a0 con\u00adsent\u200b.\n"
    builder = BlockBuilder()
    builder.add(source, 100)
    block = builder.finish("paragraph")
    assert block.text == "Profiles need consent."
    for letter in "Pdc.":
        assert block.trace(block.text.index(letter)).source == 100 + source.index(letter)


def test_runs_join_unless_parted_and_keep_their_pages():
    builder = BlockBuilder()
    builder.add("con", 40, page=1)
    builder.add("sent", 0, page=2)
    builder.space()
    builder.add("given ", 5, page=2)
    block = builder.finish("item", 2)
    assert (block.text, block.role, block.level) == ("consent given", "item", 2)
    assert block.anchors == (Anchor(0, 40, 1), Anchor(3, 0, 2))
    assert builder.finish("paragraph") is None


def test_control_characters_cannot_reach_a_terminal():
    builder = BlockBuilder()
    builder.add("red \x1b[31m \u202etext", 0)
    assert builder.finish("paragraph").text == "red \ufffd[31m text"
