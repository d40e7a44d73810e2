"""The network for a CPU, as graphs of ONNX Runtime that take one text at a time. Nothing here imports torch."""
