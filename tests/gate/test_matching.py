from gdprscan.clauses import split_clauses
from gdprscan.document import Source
from gdprscan.gate.alignment import align
from gdprscan.gate.matching import Entry, match
from gdprscan.gate.rewording import own_names, words_of
from gdprscan.readers import read_document
from gdprscan.results import Reading

CLAUSE = "By staying on this page you consent to our cookies."


def entry(severity="error", text=CLAUSE, **fields):
    return Entry("implied-consent", severity, text, words_of(text), **fields)


def known(now, before):
    matches = match(now, before, frozenset())
    return [at in matches and matches[at].known for at in range(len(now))]


def reading(text, score=0.0):
    document = read_document(Source("notice.md", text.encode()))
    clauses = split_clauses(document)
    scores = tuple({"implied": score} for _ in clauses)
    return Reading(document, "privacy", clauses, scores, {"implied": 0.5})


def test_the_copy_in_the_new_place_is_the_new_one():
    here, there = entry(surroundings="here"), entry(surroundings="there")
    assert known([there, here], [here]) == [False, True]


def test_a_suppressed_copy_does_not_vouch_for_an_open_one():
    assert known([entry(), entry(suppressed=True)], [entry(suppressed=True)]) == [False, True]


def test_severity_may_fall_but_not_rise():
    assert known([entry("note")], [entry("error")]) == [True]
    assert known([entry("error")], [entry("note")]) == [False]
    assert known([entry("note"), entry("warning")], [entry("error")]) == [False, True]


def test_another_rule_on_a_known_clause_is_new():
    assert known([entry()._replace(rule="blanket-consent")], [entry()]) == [False]


def test_many_copies_are_counted():
    assert known([entry()] * 20_001, [entry()] * 20_000).count(False) == 1


def test_a_clause_that_crosses_the_threshold_by_a_typo_fix_was_there_before():
    old = reading(CLAUSE.replace("consent", "concent"), score=0.49)
    aligned = align(old, reading(CLAUSE, score=0.51), frozenset())
    assert aligned.old.labels(0) == ("implied",)
    assert aligned.previous_texts == {0: old.clauses[0].text}


def test_a_clause_that_crosses_it_by_losing_a_word_was_not():
    old = reading(CLAUSE.replace("you consent", "you never consent"), score=0.49)
    aligned = align(old, reading(CLAUSE, score=0.51), frozenset())
    assert aligned.old.labels(0) == ()
    assert aligned.previous_texts == {0: old.clauses[0].text}


def test_the_same_words_cut_into_other_sentences_were_there_before():
    joined, cut = "We use cookies; by staying you accept.", "We use cookies. By staying you accept."
    for old, new in ((joined, cut), (cut, joined)):
        now = reading(new, score=0.9)
        aligned = align(reading(old), now, frozenset()).old
        assert [clause.text for clause in aligned.clauses] == [it.text for it in now.clauses]
        assert aligned.scores == now.scores


def test_own_names_come_from_the_title_and_from_who_we_are():
    text = '# Tern Privacy Policy\n\nWe use Marrow.\n\nQuillon Ltd of Leeds ("we") is a shop.'
    assert own_names(reading(text)) == {"tern", "quillon"}
