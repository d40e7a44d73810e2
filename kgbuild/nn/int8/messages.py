"""ONNX's file format. Only the generated module of `onnx` is run, as importing all of it takes half a second."""

from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from runpy import run_path
from types import SimpleNamespace
from typing import Any

from numpy.typing import NDArray

Inputs = Mapping[str, tuple[int, Sequence[int | str]]]
"""Each input's type and shape."""

_onnx = SimpleNamespace(**run_path(str(distribution("onnx").locate_file("onnx/onnx_ml_pb2.py"))))
TYPES: dict[str, int] = {
    name: _onnx.TensorProto.DataType.Value(name.removesuffix("32").upper())
    for name in ("float32", "int64", "int8", "uint8")
}
"""By numpy's name."""


def node(operator: str, inputs: list[str], outputs: list[str], domain: str = "", **attributes: float | str) -> Any:
    fields = {int: ("INT", "i"), float: ("FLOAT", "f"), str: ("STRING", "s")}
    made = _onnx.NodeProto(op_type=operator, input=inputs, output=outputs, domain=domain)
    for name, value in attributes.items():
        kind, field = fields[type(value)]
        made.attribute.add(name=name, type=kind, **{field: value.encode() if isinstance(value, str) else value})
    return made


def constant(name: str, array: NDArray[Any]) -> Any:
    return _onnx.TensorProto(name=name, dims=array.shape, data_type=TYPES[array.dtype.name], raw_data=array.tobytes())


def model(
    nodes: list[Any], constants: list[Any], inputs: Inputs, outputs: Sequence[str], operator_sets: Mapping[str, int]
) -> bytes:
    graph = _onnx.GraphProto(name="network", node=nodes, initializer=constants, output=[{"name": n} for n in outputs])
    for name, (kind, shape) in inputs.items():
        sizes = [{"dim_param" if isinstance(size, str) else "dim_value": size} for size in shape]
        graph.input.add(name=name, type={"tensor_type": {"elem_type": kind, "shape": {"dim": sizes}}})
    versions = [{"domain": domain, "version": version} for domain, version in operator_sets.items()]
    return bytes(_onnx.ModelProto(ir_version=8, graph=graph, opset_import=versions).SerializeToString())
