"""A training run's state in one safetensors file, so that resuming needs no pickle."""

from collections import defaultdict
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.optim import Optimizer

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file

CHECKPOINT = "checkpoint.safetensors"


def save_checkpoint(path: Path, task: nn.Module, optimizer: Optimizer, step: int, run_id: str) -> None:
    tensors = {f"network/{name}": weight.detach() for name, weight in task.named_parameters() if weight.requires_grad}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    write_file(path, save(tensors, {"step": str(step), "run": run_id}))


def resume(path: Path, task: nn.Module, optimizer: Optimizer, run_id: str) -> int:
    """Restore the checkpoint if there is one, and return the number of steps done."""
    if not path.exists():
        return 0
    groups = defaultdict[str, dict[str, Tensor]](dict)
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
            for key in file.keys():  # noqa: SIM118 (not a dict)
                owner, name = key.split("/")
                groups[owner][name] = file.get_tensor(key).clone()
    except SafetensorError as error:
        raise KgbuildError(f"{path} is damaged. Delete it to train from the start.") from error
    if metadata["run"] != run_id:
        raise KgbuildError(f"{path} comes from another recipe or other data. Delete it, or choose another --out.")
    task.load_state_dict(groups.pop("network"), strict=False)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(index): groups[index] for index in groups}})
    return int(metadata["step"])
