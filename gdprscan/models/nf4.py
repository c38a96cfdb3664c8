"""The rounding that bitsandbytes applies to a linear layer that it loads in 4-bit NF4."""

from itertools import pairwise

import numpy as np

from gdprscan.models.weights import Weight

_BLOCK = 64
# The 16 values of NormalFloat4, from appendix E of the QLoRA paper.
_LEVELS = np.array(
    [
        *(-1.0, -0.6961928, -0.52507305, -0.3949175, -0.28444138, -0.18477343, -0.091050036, 0.0),
        *(0.0795803, 0.1609302, 0.2461123, 0.33791524, 0.44070983, 0.562617, 0.72295684, 1.0),
    ],
    np.float32,
)


def round_to_nf4(weight: Weight) -> Weight:
    """Each value becomes the nearest level, in units of the largest magnitude in its block."""
    blocks = np.pad(weight.ravel(), (0, -weight.size % _BLOCK)).reshape(-1, _BLOCK)
    scales = np.abs(blocks).max(1, keepdims=True)
    # Dividing instead would round some ties the other way.
    blocks *= 1 / scales.clip(1e-38)
    # Fifteen comparisons are several times as fast as a binary search.
    codes = np.zeros(blocks.shape, np.uint8)
    for lower, upper in pairwise(_LEVELS):
        codes += blocks > (lower + upper) / 2
    return (_LEVELS[codes] * scales).ravel()[: weight.size].reshape(weight.shape)
