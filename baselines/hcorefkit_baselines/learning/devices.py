"""Choosing where tensors live."""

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
