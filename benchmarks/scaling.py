"""Time and memory for ten times the text, in the shapes that could cost more than ten times as much.

python -m benchmarks.scaling FILE [--chars N]

FILE is Chinese prose in UTF-8. The two sizes take different parts of it, so that neither finds the other's work done.
"""

import re
from argparse import ArgumentParser
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.processes import in_new_process, peak_megabytes
from benchmarks.product import Product

Files = dict[str, str]


def one_file(text: str) -> Files:
    return {"one.txt": text}


def tiny_files(text: str) -> Files:
    return {f"{start}.txt": text[start : start + 30] for start in range(0, len(text), 30)}


def no_punctuation(text: str) -> Files:
    return {"one.txt": re.sub(r"\W", "", text)}


def list_of_entities(text: str) -> Files:
    """Made-up drugs, 2,000 for 30,000 characters of `text`."""
    syllables = "阿奥苯布地多氟格环卡拉利罗美尼普替"
    names = ["".join(parts) for parts in product(syllables, syllables, syllables, ("西林", "沙星", "霉素"))]
    return {"one.txt": f"肺炎可用{'、'.join(Random(text).sample(names, min(len(names), len(text) // 15)))}治疗。"}


def measure(shape: Callable[[str], Files], texts: list[str]) -> list[tuple[float, float, int]]:
    """Seconds, peak megabytes and dropped pairs for each text."""
    kgbuild, results = Product("medical", "auto"), []
    for text in texts:
        with TemporaryDirectory() as folder:
            for name, content in shape(text).items():
                Path(folder, name).write_text(content, encoding="utf-8")
            times, summary = kgbuild.run(Path(folder))
        results.append((times.with_exports, peak_megabytes(), summary["dropped_pairs"]))
    return results


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--chars", type=int, default=30_000, help="the larger size")
    arguments = parser.parse_args()
    # Shuffled, so that the two parts are alike in all but size.
    lines = [line for line in arguments.file.read_text(encoding="utf-8").splitlines(keepends=True) if line.strip()]
    text, size = "".join(Random(0).sample(lines, len(lines))), arguments.chars
    if len(text) < size * 1.1:
        parser.error(f"the file needs {size * 1.1:,.0f} characters")
    for shape in (one_file, tiny_files, no_punctuation, list_of_entities):
        small, large = in_new_process(measure, shape, [text[size : size + size // 10], text[:size]])
        print(
            f"{shape.__name__:18}{small[0]:6.1f} s to {large[0]:6.1f} s (× {large[0] / small[0]:4.1f})   "
            f"{small[1]:,.0f} MB to {large[1]:,.0f} MB (× {large[1] / small[1]:.2f})   {large[2]:,} pairs dropped"
        )


if __name__ == "__main__":
    main()
