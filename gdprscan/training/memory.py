"""Refuses a recipe that cannot fit, before anything large is downloaded."""

import psutil
import torch

from gdprscan.errors import GdprscanError
from gdprscan.training.network import best_device
from gdprscan.training.recipe import Recipe


def check_memory(recipe: Recipe) -> None:
    if recipe.memory_gb is None:
        return
    device = best_device()
    if device.type == "cuda":
        free, place = torch.cuda.mem_get_info()[0], "the GPU"
    else:
        free, place = psutil.virtual_memory().available, "this machine, which has no CUDA GPU,"
    if free < recipe.memory_gb * 2**30:
        raise GdprscanError(
            f"the recipe needs about {recipe.memory_gb:g} GB of memory (`memory_gb`), and {place} "
            f"has {free / 2**30:.1f} GB free. Use a larger GPU or a smaller base."
        )
