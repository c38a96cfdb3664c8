"""Labelled clauses, for `train` and `bench`: users' files and the project's corpus."""
