"""A vision transformer's first layer: projects each patch of 14 by 14 pixels to an embedding."""

import torch
from support import measure, wants_fixed
from torch.nn import functional

fixed = wants_fixed()
torch.manual_seed(0)
features = 14 * 14 * 3
patches = torch.randn(64 * 729, features, device="cuda", dtype=torch.bfloat16)
weight = torch.randn(1152, features, device="cuda", dtype=torch.bfloat16) / 16
bias = torch.randn(1152, device="cuda", dtype=torch.bfloat16)
if fixed:
    patches = functional.pad(patches, (0, 4))
    weight = functional.pad(weight, (0, 4))


def step() -> torch.Tensor:
    return functional.linear(patches, weight, bias)


measure(step, repeats=400)
