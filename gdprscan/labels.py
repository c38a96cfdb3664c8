"""What the shipped models say about a clause. docs/labels.md defines each label."""

# The faults under each of the two articles that the study scores.
ARTICLE_LABELS = {
    "article_4_11": ("implied", "default_on", "blanket", "changes"),
    "article_7": ("bundled", "conditional", "barrier"),
}
FAULTS = tuple(label for labels in ARTICLE_LABELS.values() for label in labels)
GOOD_SIGNS = ("relies", "withdraw", "how")
LABELS = FAULTS + GOOD_SIGNS
