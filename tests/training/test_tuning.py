import numpy as np
import pytest

from gdprscan.labelled.examples import Example
from gdprscan.resources import ADAPTERS, RECIPES
from gdprscan.training.recipe import read_recipe
from gdprscan.training.tuning import choose_threshold, split


def test_no_service_stands_on_both_sides():
    rows = [Example(text=f"Row {i}.", labels=[], service=f"s{i % 40}") for i in range(400)]
    training, tuning = ({row.service for row in side} for side in split(rows, 0.25))
    assert training and tuning and not training & tuning


def test_a_threshold_follows_clear_evidence_only():
    truth = np.arange(200) < 100
    assert choose_threshold(np.where(truth, 0.32, 0.1), truth) == 0.3
    assert choose_threshold(np.where(truth, 0.9, 0.1), truth) == 0.5
    assert choose_threshold(np.full(200, 0.1), np.zeros(200, bool)) == 0.5


@pytest.mark.parametrize("card", sorted(ADAPTERS.rglob("recipe.yaml")), ids=lambda p: p.parent.name)
def test_each_shipped_model_was_made_by_its_shipped_recipe(card):
    assert read_recipe(card) == read_recipe(RECIPES / f"{card.parent.name}.yaml")


def test_the_studys_recipe_differs_from_our_run_of_it_only_in_its_base():
    study, ours = (read_recipe(RECIPES / f"{name}.yaml") for name in ("legal-bert", "study"))
    assert study.base == "nlpaueb/legal-bert-base-uncased"
    assert study == ours.model_copy(update={"base": study.base, "revision": None})
