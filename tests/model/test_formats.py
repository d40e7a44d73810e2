"""Model folders as other releases wrote them, and as accidents leave them."""

import os
import shutil
import socket
import subprocess
import sys

import pytest
import yaml
from safetensors.numpy import load_file, save_file

from kgbuild.model.manifest import locate_model


@pytest.fixture
def folder(workspace):
    workspace.write({"a.txt": "肺炎可用阿莫西林治疗，红霉素无效。"})
    return shutil.copytree(locate_model("medical-fast"), workspace.folder / "own")


def edit(folder, change):
    manifest = yaml.safe_load((folder / "model.yaml").read_bytes())
    change(manifest)
    (folder / "model.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False), encoding="utf-8")


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_with_no_denial_output_leaves_denials_to_the_rules(workspace, folder, version):
    edit(folder, lambda manifest: (manifest.update(format_version=version), manifest["network"].pop("has_denial")))
    weights = load_file(folder / "weights.safetensors")
    save_file({name: weights[name] for name in weights if ".denial." not in name}, folder / "weights.safetensors")
    workspace.ok("run", "corpus", "--model", folder)
    assert workspace.facts() == {("肺炎", "药物治疗", "阿莫西林")}
    assert workspace.facts(file="denied.jsonl") == {("肺炎", "药物治疗", "红霉素")}


def test_a_newer_format_is_refused(workspace, folder):
    edit(folder, lambda manifest: manifest.update(format_version=99))
    assert workspace("run", "corpus", "--model", folder).failed_with("format 99", "Upgrade")


@pytest.mark.parametrize(
    "change",
    [
        lambda network: network["bert"].update(num_hidden_layers=7),
        lambda network: network["bert"].update(num_hidden_layers=5),
        lambda network: network["bert"].update(hidden_size=128),
        lambda network: network["bert"].update(num_attention_heads=7),
        lambda network: network.pop("bert"),
    ],
)
def test_weights_of_another_shape_are_called_damaged(workspace, folder, change):
    edit(folder, lambda manifest: change(manifest["network"]))
    assert workspace("run", "corpus", "--model", folder).failed_with("damaged")


def test_an_adapter_with_no_hub_and_no_copy_names_both_remedies(folder):
    edit(folder, lambda manifest: manifest.update(base_encoder={"name": "some/encoder", "fingerprint": "0"}))
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "KGBUILD_"))}
        environment |= {"HF_HOME": "empty", "HF_ENDPOINT": f"http://127.0.0.1:{reserved.getsockname()[1]}"}
        command = [sys.executable, "-m", "kgbuild", "run", "corpus", "--model", folder]
        result = subprocess.run(command, env=environment | {"NO_PROXY": "127.0.0.1"}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "HF_ENDPOINT" in result.stderr
    assert "KGBUILD_ENCODER" in result.stderr
