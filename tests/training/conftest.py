import itertools
import json

import pytest
import yaml

SUBJECTS = ["site", "app", "shop", "service", "forum", "game"]
OBJECTS = ["cookies", "tracking", "adverts", "profiling", "sharing"]
SHAPES = {
    "By using the {} you consent to {}.": ["implied"],
    "By accepting the terms of the {} you agree to {}.": ["bundled"],
    "The {} does not need {} to work.": [],
    "We describe how the {} limits {}.": [],
}
ROWS = [
    {"text": shape.format(subject, thing), "labels": labels, "service": f"{subject} {thing}"}
    for (shape, labels), subject, thing in itertools.product(SHAPES.items(), SUBJECTS, OBJECTS)
]
SIZE = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "max_position_embeddings": 66,
    "initializer_range": 0.1,
}


@pytest.fixture(scope="session")
def old_bert(tmp_path_factory):
    """Laid out as older hub models are: pickled weights, a head, old names and a word list."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("old-bert")
    words = sorted({word.strip(".") for row in ROWS for word in row["text"].lower().split()})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ":", "privacy", *words]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(vocabulary), **SIZE)
    config.save_pretrained(folder)
    weights = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): weight
        for name, weight in transformers.BertForMaskedLM(config).state_dict().items()
    }
    torch.save(weights, folder / "pytorch_model.bin")
    return folder


@pytest.fixture(scope="session")
def roberta(tmp_path_factory):
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("roberta")
    texts = [f"privacy: {row['text'].lower()}" for row in ROWS]
    tokenizer = transformers.RobertaTokenizer().train_new_from_iterator(texts, 400)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.RobertaConfig(
        vocab_size=len(tokenizer), pad_token_id=tokenizer.pad_token_id, **SIZE
    )
    transformers.RobertaForMaskedLM(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def rows():
    return ROWS


@pytest.fixture(scope="session")
def write_recipe():
    def write(folder, base, **changes):
        (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
        recipe = {
            "base": str(base),
            "data": ["rows.jsonl"],
            "target": ["implied", "bundled"],
            "lora": {"r": 4, "alpha": 8},
            "epochs": 8,
            "learning_rate": 0.01,
            "tuning_share": 0.2,
            "window": 32,
        }
        (folder / "tiny.yaml").write_text(yaml.safe_dump(recipe | changes))
        return folder / "tiny.yaml"

    return write
