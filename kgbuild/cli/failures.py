"""Errors that are no fault of the program, in words that say what to do."""

import sys

from kgbuild.core.errors import KgbuildError

# What an install for a CPU leaves out.
_HEAVY = ("torch", "transformers", "spacy", "spacy_transformers", "thinc")
# CUDA and cuBLAS report a full GPU in errors of their own, when it is they that ask for the memory.
_FULL_GPU = ("out of memory", "ALLOC_FAILED")


def explained(error: Exception) -> str | None:
    """None for any other error, which should show its traceback."""
    if isinstance(error, KgbuildError):
        return str(error)
    if isinstance(error, OSError):
        return f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}."
    if isinstance(error, ModuleNotFoundError) and error.name in _HEAVY:
        return f"This needs {error.name}, which is not installed. Run `pip install .` in kgbuild's folder."
    if isinstance(error, MemoryError):
        return "This machine is out of memory. Close other programs, and run the command again."
    if _is_full_gpu(error):
        return (
            "The GPU is out of memory. Stop other programs that use it, or give --device cpu; in training, lower the "
            "recipe's batch_pieces. What was stored is kept."
        )
    return None


def _is_full_gpu(error: Exception) -> bool:
    if not (torch := sys.modules.get("torch")) or not isinstance(error, RuntimeError):
        return False
    return isinstance(error, torch.OutOfMemoryError) or any(words in str(error) for words in _FULL_GPU)
