import copy

import pytest
import torch
from torch import nn

from kgbuild.nn.adapter import add_adapters, merged

X86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")


def adapted(plain, int8):
    network = copy.deepcopy(plain)
    torch.manual_seed(1)
    add_adapters(network, rank=4, int8=int8)
    for layer in (network[0], network[2]):
        nn.init.normal_(layer.up, std=0.1)
    return network


@pytest.fixture
def plain():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(64, 96), nn.GELU(), nn.Linear(96, 32))


def test_merged_weights_compute_what_the_adapters_did(plain):
    network, inputs = adapted(plain, int8=False), torch.randn(3, 7, 64)
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    assert "0.weight" not in trained
    plain.load_state_dict(merged(plain.state_dict(), trained))
    assert torch.allclose(plain(inputs), network(inputs), atol=1e-5)


@pytest.mark.skipif(not X86, reason="needs an x86 processor")
def test_int8_gives_nearly_the_outputs_and_gradients_of_fp32(plain):
    inputs, results = torch.randn(3, 7, 64), []
    for int8 in (False, True):
        network = adapted(plain, int8)
        outputs = network(inputs)
        outputs.square().sum().backward()
        results.append([outputs, network[0].down.grad, network[0].up.grad, network[0].bias.grad])
    for exact, rounded in zip(*results, strict=True):
        assert (exact - rounded).norm() < 0.03 * exact.norm()
