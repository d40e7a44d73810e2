"""kgbuild against what its peers must compute, on the same text.

python -m benchmarks.speed FILE [--model NAME]... [--device auto|cpu|cuda]

The peers are one fp32 BERT-base pass a candidate pair, which is the published procedure, and one bare pass a passage.
Both get the first model's passages and pairs. Each is timed on a random sample, and scaled by word pieces.
"""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.processes import in_new_process, peak_megabytes
from benchmarks.product import Product, Times

BERT_BASE = "google-bert/bert-base-chinese"
SAMPLED_PIECES = {"cpu": 16_000, "cuda": 800_000}
BATCH_PIECES = {"cpu": 1_024, "cuda": 16_384}


@dataclass
class Ours:
    start_up: float
    whole: Times
    megabytes: float
    without_network: Times
    """Processor time, with the word pieces and the network's answers played back."""
    own_share: Times
    """The same, less what worker processes can take over."""


def time_kgbuild(file: Path, model: str, device: str) -> Ours:
    product = Product(model, device)
    from kgbuild.model.interface import Encoded
    from kgbuild.runs import workers

    def remembered(method: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
        answers: dict[tuple[Any, ...], list[Any]] = {}

        def played_back(batch: Sequence[Any], *rest: Any) -> list[Any]:
            # The last argument tells the two pair heads apart.
            key = (*(getattr(passage, "text", passage) for passage in batch), *rest[-1:])
            if key in answers:
                return answers[key]
            answer = method(batch, *rest)
            answers[key] = [replace(one, states=None) if isinstance(one, Encoded) else one for one in answer]
            return answer

        return played_back

    methods = {name: remembered(getattr(product.model, name)) for name in ("encode", "spans", "score_pairs")}
    with patch.multiple(product.model, **methods):  # type: ignore[call-overload]
        whole, megabytes = product.run(file)[0], peak_megabytes()
        with patch.object(workers, "n_workers_for", return_value=0):
            without_network = product.run(file, time.process_time)[0]
        with patch.object(workers, "n_workers_for", return_value=2):
            own_share = product.run(file, time.process_time)[0]
    return Ours(product.start_up, whole, megabytes, without_network, own_share)


def count_pairs(file: Path, model: str, device: str) -> tuple[int, list[tuple[str, int]]]:
    """The file's number of characters, and each passage with its number of candidate pairs."""
    from kgbuild.components.loading import load_extractor
    from kgbuild.documents.excerpts import OutlinedText, excerpts
    from kgbuild.documents.formats import read_file
    from kgbuild.documents.readers.rows import Fields
    from kgbuild.extraction.pipeline import load_pipeline
    from kgbuild.extraction.work import Work

    extractor, documents = load_extractor(load_pipeline(model=model), device), list(read_file(file, Fields()))
    n_pairs: list[tuple[str, int]] = []
    for excerpt in (excerpt for document in documents for excerpt in excerpts(document)):
        work = Work(OutlinedText(excerpt.prose.text, excerpt.blocks))
        for stage in (extractor.cut, extractor.encode, extractor.find_entities, extractor.list_pairs):
            stage([work])
        n_pairs += [(passage.text, len(own.pairs)) for passage, own in zip(work.passages, work.candidates, strict=True)]
    return sum(len(document.text) for document in documents), n_pairs


def time_bert_base(n_passes: Sequence[tuple[str, int]], device: str) -> float:
    """The seconds, if each text goes through as many times as it says, in batches sorted by length."""
    import torch
    from transformers import AutoTokenizer

    from kgbuild.model.folder import choose_device
    from kgbuild.nn.pretrained import read_pretrained

    target = choose_device(device)
    bert, tokenizer = read_pretrained(BERT_BASE).eval(), AutoTokenizer.from_pretrained(BERT_BASE, do_lower_case=True)
    torch.nn.Module.to(bert, target)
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
    return (time.perf_counter() - started) / share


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
    file, device, models = arguments.file, arguments.device, arguments.model or ["medical", "medical-fast"]
    n_chars, n_pairs = in_new_process(count_pairs, file, models[0], device)
    print(f"{n_chars:,} characters, {len(n_pairs):,} passages, {sum(n for _, n in n_pairs):,} candidate pairs")
    per_passage = in_new_process(time_bert_base, [(text, 1) for text, _ in n_pairs], device)

    def report(name: str, seconds: float) -> None:
        print(f"{name:62}{n_chars / seconds:10,.0f} characters a second{per_passage / seconds:8.2f} × a pass a passage")

    report("BERT-base, a pass a pair", in_new_process(time_bert_base, n_pairs, device))
    report("BERT-base, a pass a passage", per_passage)
    for model in models:
        ours = in_new_process(time_kgbuild, file, model, device)
        print(f"{model}: start-up {ours.start_up:.1f} s, peak memory {ours.megabytes:,.0f} MB")
        for name, times in (
            ("all", ours.whole),
            ("all but the network, on one core", ours.without_network),
            ("what of that stays in the main process", ours.own_share),
        ):
            report(f"  {name}: to the store", times.to_store)
            report(f"  {name}: with the exports", times.with_exports)


if __name__ == "__main__":
    main()
