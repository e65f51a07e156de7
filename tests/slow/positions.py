"""Adds sinusoidal encodings of the positions to a batch of tokens, and applies a dense block."""

import math

import torch
from support import measure, wants_fixed
from torch import nn

fixed = wants_fixed()
torch.manual_seed(0)
length, width = 4096, 1024
tokens = torch.randn(2, length, width, device="cuda", dtype=torch.bfloat16)
block = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
block = block.to("cuda", torch.bfloat16)


def encodings(device: torch.device | None = None) -> torch.Tensor:
    exponents = torch.arange(0, width, 2, dtype=torch.float32, device=device) / width
    places = torch.arange(length, 0, -1, dtype=torch.float32, device=device)
    angles = torch.outer(places, torch.exp(-math.log(10000) * exponents))
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


def step() -> torch.Tensor:
    table = encodings(tokens.device) if fixed else encodings().to(tokens.device)
    return block(tokens + table.to(tokens.dtype))


measure(step, repeats=40)
