"""The torch model: a base, LoRA on its linear layers, and a head with one output a label."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import load_file
from tokenizers import Tokenizer

from gdprscan.errors import GdprscanError
from gdprscan.models.base import fetch_base
from gdprscan.models.llama_config import read_llama_config
from gdprscan.models.manifest import HEAD, Family, read_manifest
from gdprscan.models.windows import Window
from gdprscan.training.recipe import Recipe

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Network(torch.nn.Module):
    def __init__(self, body: Any, labels: int) -> None:
        super().__init__()
        self.body = body
        self.family: Family = "llama" if body.config.model_type == "llama" else "encoder"
        self.head = torch.nn.Linear(body.config.hidden_size, labels)
        # Without LoRA the body never changes, so each window passes through it only once.
        self._frozen_states: dict[tuple[int, ...], torch.Tensor] = {}

    def forward(self, clauses: Sequence[Sequence[Window]]) -> torch.Tensor:
        """Each clause's logits: for each label, the highest of its windows'."""
        rows = [tuple(window.ids) for windows in clauses for window in windows]
        if isinstance(self.body, peft.PeftModel):
            pooled = self.pool(rows)
        else:
            if unseen := [row for row in rows if row not in self._frozen_states]:
                self._frozen_states.update(zip(unseen, self.pool(unseen), strict=True))
            pooled = torch.stack([self._frozen_states[row] for row in rows])
        with torch.autocast(pooled.device.type, enabled=False):
            logits = self.head(pooled)
        return torch.stack([part.amax(0) for part in logits.split([len(c) for c in clauses])])

    def pool(self, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        device = self.head.weight.device
        lengths = torch.tensor([len(row) for row in rows], device=device)
        width = max(map(len, rows))
        if self.training:
            # The CPU backend compiles and keeps a kernel for every shape that it meets.
            width += -width % 4
        padding = [self.body.config.pad_token_id or 0]
        ids = torch.tensor([[*row, *padding * (width - len(row))] for row in rows], device=device)
        mask = torch.arange(width, device=device) < lengths[:, None]
        states = self.body(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()
        if self.family == "llama":
            return states[torch.arange(len(rows)), lengths - 1]
        return (states * mask[..., None]).sum(1) / lengths[:, None]

    def trained_state(self) -> dict[str, torch.Tensor]:
        return {name: p.detach() for name, p in self.named_parameters() if p.requires_grad}


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def mixed_precision(network: Network) -> Iterator[None]:
    device = network.head.weight.device
    with (
        torch.autocast(device.type, torch.bfloat16, enabled=fast_bfloat16(device)),
        disable_input_dtype_casting(network, active=fast_bfloat16(device)),
    ):
        yield


def load_tokenizer(base: Path) -> Tokenizer:
    return transformers.AutoTokenizer.from_pretrained(base).backend_tokenizer


def load_body(base: Path, *, nf4: bool = False, device: Any = "cpu", **options: Any) -> Any:
    """The base model without its heads."""
    if nf4:
        dtype = torch.bfloat16 if fast_bfloat16(torch.device(device)) else torch.float32
        options["quantization_config"] = transformers.BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
        )
    try:
        body = transformers.AutoModel.from_pretrained(
            base, dtype=torch.float32, device_map=device, **options
        )
    except (OSError, ValueError) as error:
        raise GdprscanError(f"cannot load the base model in {base}: {error}") from error
    body.pooler = None
    body.config.use_cache = False
    return body.requires_grad_(False)


def new_network(recipe: Recipe, base: Path, device: torch.device) -> Network:
    # On a CPU, the fused attention is the slower one for inputs this short.
    attention = "eager" if device.type == "cpu" else None
    body = load_body(base, nf4=recipe.nf4, device=device, attn_implementation=attention)
    if recipe.nf4 and body.config.model_type != "llama":
        raise GdprscanError(f"`nf4` needs a Llama-architecture base, and {recipe.base} is not one")
    if body.config.model_type == "llama":
        # Refuses now what could not be converted to GGUF afterwards.
        read_llama_config(base)
    # RoBERTa and MPNet keep two positions for padding.
    if recipe.window > (limit := body.config.max_position_embeddings - 2):
        raise GdprscanError(f"{recipe.base} reads {limit} tokens at most; lower `window` to that")
    for module in body.modules():
        # Autocast would convert these frozen weights again at every step.
        if type(module) is torch.nn.Linear and fast_bfloat16(device):
            module.to(torch.bfloat16)
        if isinstance(module, torch.nn.Dropout) and not (recipe.lora and recipe.base_dropout):
            module.p = 0
        # Otherwise the first evaluation switches bitsandbytes to a kernel that has no gradient.
        if hasattr(module, "support_avx512bf16_for_cpu"):
            module.support_avx512bf16_for_cpu = False
    if recipe.nf4 and device.type == "cuda":
        body.gradient_checkpointing_enable({"use_reentrant": False})
    if lora := recipe.lora:
        config = peft.LoraConfig(
            r=lora.r,
            lora_alpha=lora.alpha,
            lora_dropout=lora.dropout,
            target_modules=lora.modules,
            task_type="FEATURE_EXTRACTION",
        )
        try:
            body = peft.get_peft_model(body, config)
        except ValueError as error:
            raise GdprscanError(f"lora.modules does not fit {recipe.base}: {error}") from error
    network = Network(body, len(recipe.labels))
    network.head.to(device)
    return network


def load_network(adapter: Path) -> Network:
    """A trained adapter on its base, unmerged, as PEFT runs it."""
    manifest = read_manifest(adapter)
    body = load_body(fetch_base(manifest.base, manifest.revision), nf4=manifest.nf4)
    if (adapter / "adapter_config.json").is_file():
        body = peft.PeftModel.from_pretrained(body, os.fspath(adapter))
    network = Network(body, len(manifest.thresholds))
    network.head.load_state_dict(load_file(adapter / HEAD))
    return network.eval()
