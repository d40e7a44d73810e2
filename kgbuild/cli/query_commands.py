"""The commands that ask the graph. They change nothing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kgbuild.cli.options import DEFAULT_OUT, MinScore, Out
from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import printable, say

if TYPE_CHECKING:
    from kgbuild.graph.projection import Graph

AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def show(
    name: Annotated[str, Argument(metavar="NAME", help="An entity's name or alias.")],
    out: Out = DEFAULT_OUT,
    min_score: MinScore = None,
    evidence: Annotated[
        int | None, Option(min=0, metavar="N", help="Pieces of evidence for a fact: by default 2, and all with --json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print an entity's facts, and where the documents state them."""
    from kgbuild.cli.show import entity_lines
    from kgbuild.query.entity import entity_result, find_entities, graph_around
    from kgbuild.store.store import read_store

    with read_store(out) as store:
        graph = graph_around(store, name, min_score)
        if as_json:
            return _print_json(entity_result(graph, name, evidence))
        n_evidence, meanings = 2 if evidence is None else evidence, graph.view.meanings
        pages = ["\n".join(entity_lines(entity, meanings, n_evidence)) for entity in find_entities(graph, name)]
    return _print(["\n\n".join(pages)])


def ask(
    question: Annotated[str, Argument(metavar="QUESTION", help="In Chinese, such as 痛风急性发作首选什么药？")],
    out: Out = DEFAULT_OUT,
    limit: Annotated[int, Option(min=1, max=1000, metavar="N", help="The most facts.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Print the facts and passages that best fit a question, with their citations."""
    from kgbuild.cli.show import answer_lines
    from kgbuild.query import ask as asking

    with _stored_graph(out) as graph:
        found = asking.ask(graph, question, limit)
    _print_json(found.as_result()) if as_json else _print(answer_lines(found, graph.view.meanings))


def warnings(
    drugs: Annotated[list[str], Argument(metavar="DRUG...", help="Ingredients, products or classes.")],
    patient: Annotated[
        list[str] | None, Option(metavar="CONDITION", help="Such as 哮喘 or 孕妇. Can be repeated.")
    ] = None,
    out: Out = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Print what the documents forbid or caution for these drugs. No warning does not mean safe."""
    from kgbuild.cli.show import warning_lines
    from kgbuild.query.warnings import check_prescription

    with _stored_graph(out) as graph:
        checked = check_prescription(graph, drugs, patient or [])
    _print_json(checked.as_result()) if as_json else _print(warning_lines(checked, graph.view.meanings))


def mcp(out: Out = DEFAULT_OUT) -> None:
    """Serve show, ask and warnings to a language model, over the Model Context Protocol on standard input."""
    if not find_spec("mcp"):
        raise KgbuildError("This needs the MCP SDK. In kgbuild's folder, run: pip install '.[mcp]'")
    from kgbuild.query.knowledge_graph import KnowledgeGraph
    from kgbuild.query.mcp_server import build_server

    with KnowledgeGraph(out) as graph:
        build_server(graph).run()


@contextmanager
def _stored_graph(folder: Path) -> Iterator["Graph"]:
    from kgbuild.graph.projection import Graph
    from kgbuild.store.store import read_store

    with read_store(folder) as store:
        graph = Graph(store, store.view())
        if not graph.revision:
            say("Note: another version of kgbuild wrote this store. Queries are slower until `kgbuild run` updates it.")
        yield graph


def _print(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))


def _print_json(result: Mapping[str, object]) -> None:
    # JSON leaves these control characters as they are, and a terminal may obey them.
    escaped = [*range(0x7F, 0xA0), *range(0xD800, 0xE000)]
    print(to_json(result).translate({code: f"\\u{code:04x}" for code in escaped}))
