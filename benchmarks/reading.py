"""Times the reading and outlining of text and Markdown files, as they are and four times as long.

python -m benchmarks.reading FILE...
"""

import sys
import time
from pathlib import Path

from kgbuild.documents.excerpts import excerpts
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.documents.readers.plain import read_text


def seconds(data: bytes, suffix: str) -> float:
    start = time.process_time()
    for _ in excerpts(read_text(data) if suffix == ".txt" else read_markdown(data)):
        pass
    return time.process_time() - start


def main(paths: list[Path]) -> None:
    seconds("一、治疗\n休息。".encode(), ".txt")  # Loads the word lists.
    for path in paths:
        data = path.read_bytes()
        once, fourfold = seconds(data, path.suffix), seconds(b"\n\n".join([data] * 4), path.suffix)
        print(f"{path.name}: {once:.2f} s of processor time, and {fourfold / once:.1f} times that for four copies")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
