"""Choosing where tensors live, and in what precision they are trained."""

import torch

from hcorefkit.errors import UsageError


def pick_device(name: str = "auto") -> torch.device:
    """The named device; `auto` is a CUDA GPU when there is one."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        device = torch.device(name)
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0]
        raise UsageError(f"cannot use the device {name!r}: {reason}", "Use auto, cpu or cuda.") from None
    return device


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cpu":
        features = torch.cpu.get_capabilities()
        return bool(features.get("avx512_bf16") or features.get("amx_bf16"))
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device))
