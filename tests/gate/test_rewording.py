import pytest

from gdprscan.gate.rewording import says_the_same, words_of

USE = "By using {} you consent to our use of your data for {}."
SHARE = "By registering you agree that we share your address with {}."


def same(old, new, names=(), **options):
    return says_the_same(old, new, frozenset(names), **options)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("You agree to recieve our offers.", "You agree to receive our offers."),
        ("You concent to teh use of cokies.", "You consent to the use of cookies."),
        ("You gree to our use of yuor data.", "You agree to our use of your data."),
        ("You may nto withdraw.", "You may not withdraw."),
        ("You consent to the the use of cookies.", "You consent to the use of cookies."),
        ("You accept e-mail from this web site.", "You accept email from this website."),
        ("You consent to personalized offers.", "You consent to personalised offers."),
        ("You accept a offer by post & phone.", "You accept an offer by post and phone."),
        ("4.1 You accept what section 7.2(a) says.", "5.3 You accept what Section 9 says."),
        (USE.format("Quillon", "offers"), USE.format("Marrow", "offers")),
        (USE.format("Quillon", "offers"), USE.format("Quillon Global", "offers")),
        (USE.format("Quillon Ltd", "offers"), USE.format("Blue Harbour, Inc.", "offers")),
        (USE.format("Quillon's app", "offers"), USE.format("Marrow's app", "offers")),
        (USE.format("quillon.example", "offers"), USE.format("marrow.example", "offers")),
        (USE.format("Quillon", "ofers"), USE.format("Marrow", "offers")),
        ("Use is consent to this Privacy Policy.", "Use is consent to this Privacy Notice."),
        ("Withdraw only at help@quillon.example.", "Withdraw only at dpo@marrow.example."),
        ("You let us use personal data.", "You let us use personal information."),
        ("Quillon takes silence as consent.", "Marrow takes silence as consent."),
        (
            "By giving your data to us you consent to Quillon using it.",
            "By giving your data to us you consent to Marrow using it.",
        ),
    ],
)
def test_a_typo_a_reference_or_a_name_changes_nothing(old, new):
    assert same(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (USE.format("it", "research"), USE.format("it", "research and advertising")),
        (USE.format("it", "research"), USE.format("it", "advertising")),
        (USE.format("it", "Research"), USE.format("it", "Targeting")),
        (USE.format("it", "internal studies"), USE.format("it", "external studies")),
        (USE.format("it", "related purposes"), USE.format("it", "unrelated purposes")),
        (USE.format("it", "30 days"), USE.format("it", "90 days")),
        (SHARE.format("Quillon"), SHARE.format("Marrow")),
        (SHARE.format("our partner Quillon"), SHARE.format("our partner Marrow")),
        (SHARE.format("Quillon"), SHARE.format("Quillon, Marrow")),
        (SHARE.format("Quillon and Tern"), SHARE.format("Quillon and Marrow")),
        (SHARE.format("couriers"), SHARE.format("insurers")),
        ("You consent to Quillon cookies.", "You consent to Facebook cookies."),
        ("You accept the Quillon Terms.", "You accept the Quillon Policy."),
        ("You consent to storage in Norway.", "You consent to storage in Panama."),
        ("You cannot withdraw before April.", "You cannot withdraw before August."),
        ("You can now withdraw.", "You can not withdraw."),
        ("You can't be opted in.", "You can be opted in."),
        ("We do not take use as consent.", "We do take use as consent."),
        ("You accept cookies except for adverts.", "You accept cookies."),
        ("Your consent is revocable.", "Your consent is irrevocable."),
        ("This is opt-in.", "This is opt-out."),
        ("Tracking is turned off.", "Tracking is turned on."),
        ("You agree that we may tell them.", "You agree that we may sell them."),
        ("You agree that we store it.", "You agree that we share it."),
        ("YOU CONSENT TO AUDITS OF YOUR DATA.", "YOU CONSENT TO AUCTIONS OF YOUR DATA."),
        ("We rely on Article 6(1)(b) GDPR.", "We rely on Article 6(1)(a) GDPR."),
        ("☐ Send me offers by post.", "☑ Send me offers by post."),
    ],
)
def test_a_change_of_meaning_is_not_the_same(old, new):
    assert words_of(old) != words_of(new)
    assert not same(old, new, may_shrink=True)


def test_the_publishers_own_name_is_a_rename_wherever_it_stands():
    assert same(SHARE.format("Quillon"), SHARE.format("Marrow"), names=["marrow"])
    assert same("BY USING QUILLON YOU CONSENT.", "BY USING MARROW YOU CONSENT.", names=["marrow"])


def test_losing_words_counts_as_the_same_only_on_request():
    old, new = USE.format("it", "research and advertising"), USE.format("it", "research")
    assert same(old, new, may_shrink=True)
    assert not same(old, new)
    assert not same(old, "You consent.", may_shrink=True)
