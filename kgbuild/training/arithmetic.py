"""The fastest arithmetic that a device has for training."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel


def has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def trains_in_int8(device: torch.device) -> bool:
    """Whether int8 is the device's fastest way through an adapter's frozen matrices."""
    return device.type == "cpu" and not has_bf16(device) and torch.backends.cpu.get_cpu_capability().startswith("AVX")


@contextmanager
def mixed_precision(device: torch.device) -> Iterator[None]:
    """bf16, if the device has it."""
    with torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device)):
        if device.type == "cpu" and has_bf16(device):
            with _plain_attention():
                yield
        else:
            yield


@contextmanager
def _plain_attention() -> Iterator[None]:
    """In bf16 on a CPU, the fused kernel takes over twice as long. The switch says cuda, but holds for both."""
    was_allowed = torch.backends.cuda.fp16_bf16_reduction_math_sdp_allowed()
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)
    try:
        with sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(was_allowed)


@contextmanager
def repeatable(device: torch.device) -> Iterator[None]:
    """With several threads, a CPU otherwise sums gradients in no fixed order."""
    was_deterministic = torch.are_deterministic_algorithms_enabled()
    torch.use_deterministic_algorithms(device.type == "cpu" and torch.get_num_threads() > 1)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(was_deterministic)
