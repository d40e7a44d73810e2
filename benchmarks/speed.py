"""kgbuild against what its peers must compute, on the same text.

python -m benchmarks.speed FILE [--model NAME]... [--device auto|cpu|cuda]

(a) the published procedure: one fp32 BERT-base pass a candidate pair   (c) kgbuild, from the file to the output folder
(b) one bare fp32 BERT-base pass a passage                              (d) kgbuild's encoder alone

(a) and (b) get the first model's passages and pairs. Each is timed on a random sample, and scaled by word pieces.
"""

import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.processes import in_new_process, peak_megabytes
from benchmarks.product import Product

BERT_BASE = "google-bert/bert-base-chinese"
SAMPLED_PIECES = {"cpu": 8_000, "cuda": 800_000}
BATCH_PIECES = {"cpu": 1_024, "cuda": 16_384}


@dataclass
class Timing:
    seconds: float
    start_up: float
    megabytes: float = field(default_factory=peak_megabytes)


@dataclass
class Ours:
    whole: Timing
    encoder_seconds: float
    shares: dict[str, float]
    n_chars: int
    n_pairs: list[tuple[str, int]]
    """Each passage, with its number of candidate pairs."""


def time_kgbuild(file: Path, model: str, device: str) -> Ours:
    product = Product(model, device)
    from kgbuild.documents.formats import read_file
    from kgbuild.documents.rows import Fields
    from kgbuild.exports import folder as output
    from kgbuild.extraction import collector as statements
    from kgbuild.extraction.extractor import Extractor
    from kgbuild.runs import ingest

    stages: dict[str, tuple[Any, str]] = {
        "reading": (ingest, "read_file"),
        "passages": (Extractor, "cut"),
        "word pieces": (Extractor, "encode"),
        "entities": (Extractor, "find_entities"),
        "pairs": (Extractor, "list_pairs"),
        "relations": (Extractor, "label_pairs"),
        "assertion": (Extractor, "mark_assertions"),
        "statements": (statements.StatementCollector, "add"),
        "output": (output.Output, "write"),
    }
    spent, texts, n_pairs = Counter[str](), list[str](), list[tuple[str, int]]()

    def note(stage: str, arguments: tuple[Any, ...]) -> None:
        for work in arguments[1] if stage == "relations" else ():
            texts.extend(passage.text for passage in work.passages)
            n_pairs.extend(
                (p.text, len(offered.pairs)) for p, offered in zip(work.passages, work.candidates, strict=True)
            )

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            note(stage, arguments)
            started = time.thread_time() - spent.total()  # A stage within another counts once.
            result = function(*arguments)
            spent[stage] += time.thread_time() - spent.total() - started  # type: ignore[assignment]
            return result

        return call

    with ExitStack() as patches:
        for stage, (owner, name) in stages.items():
            patches.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        all_threads, this_thread = time.process_time(), time.thread_time()
        whole = Timing(product.run(file)[0], product.start_up)
        all_threads, this_thread = time.process_time() - all_threads, time.thread_time() - this_thread
    # The encoder has the other threads to itself.
    seconds = {"encoder": all_threads - this_thread, **spent, "the rest": this_thread - spent.total()}

    started = time.perf_counter()
    for first in range(0, len(texts), 500):
        for passage in product.model.encode(texts[first : first + 500]):
            passage.states.sum().item()
    alone = time.perf_counter() - started
    n_chars = sum(len(document.text) for document in read_file(file, Fields(None, None, None)))
    return Ours(whole, alone, {stage: part / all_threads for stage, part in seconds.items()}, n_chars, n_pairs)


def time_bert_base(n_passes: Sequence[tuple[str, int]], device: str) -> Timing:
    """Each text goes through as many times as it says, in batches sorted by length."""
    started = time.perf_counter()
    import torch
    from transformers import AutoTokenizer

    from kgbuild.model.folder import choose_device
    from kgbuild.nn.pretrained import read_pretrained

    target = choose_device(device)
    bert, tokenizer = read_pretrained(BERT_BASE).eval(), AutoTokenizer.from_pretrained(BERT_BASE, do_lower_case=True)
    torch.nn.Module.to(bert, target)
    start_up = time.perf_counter() - started
    ids = tokenizer([text for text, _ in n_passes])["input_ids"]
    passes = [row for row, (_, count) in zip(ids, n_passes, strict=True) for _ in range(count)]
    batches = _batches(sorted(passes, key=len), BATCH_PIECES[target.type])
    sample = Random(0).sample(batches, min(len(batches), SAMPLED_PIECES[target.type] // BATCH_PIECES[target.type] + 1))

    @torch.inference_mode()
    def run(batch: list[list[int]]) -> None:
        bert(**tokenizer.pad({"input_ids": batch}, return_tensors="pt").to(target)).last_hidden_state.sum().item()

    run(sample[0])
    started = time.perf_counter()
    for batch in sample:
        run(batch)
    share = sum(len(row) for batch in sample for row in batch) / sum(map(len, passes))
    return Timing((time.perf_counter() - started) / share, start_up)


def _batches(rows: list[list[int]], n_pieces: int) -> list[list[list[int]]]:
    batches: list[list[list[int]]] = [[]]
    for row in rows:
        if batches[-1] and len(row) * (len(batches[-1]) + 1) > n_pieces:
            batches.append([])
        batches[-1].append(row)
    return batches


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model", action="append")
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    models = arguments.model or ["medical", "medical-base"]
    ours = {model: in_new_process(time_kgbuild, arguments.file, model, arguments.device) for model in models}
    first = ours[models[0]]
    per_pair = in_new_process(time_bert_base, first.n_pairs, arguments.device)
    per_passage = in_new_process(time_bert_base, [(text, 1) for text, _ in first.n_pairs], arguments.device)

    n_pairs = sum(count for _, count in first.n_pairs)
    print(f"{first.n_chars:,} characters, {len(first.n_pairs):,} passages, {n_pairs:,} candidate pairs")
    print(f"{'':28}{'chars/s':>9}{'× (a)':>8}{'× (b)':>8}{'peak MB':>9}{'start-up s':>12}")
    rows = {"(a) a pass a pair": per_pair, "(b) a pass a passage": per_passage}
    for model, result in ours.items():
        rows[f"(c) {model}"] = result.whole
        rows[f"(d) {model}'s encoder"] = Timing(result.encoder_seconds, result.whole.start_up, result.whole.megabytes)
    for name, row in rows.items():
        speeds = f"{first.n_chars / row.seconds:9,.0f}{per_pair.seconds / row.seconds:8.1f}"
        print(f"{name:28}{speeds}{per_passage.seconds / row.seconds:8.2f}{row.megabytes:9,.0f}{row.start_up:12.1f}")
    for model, result in ours.items():
        shares = ", ".join(f"{stage} {share:.1%}" for stage, share in result.shares.items())
        print(f"{model}, shares of processor time: {shares}")


if __name__ == "__main__":
    main()
