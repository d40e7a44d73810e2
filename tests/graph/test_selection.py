from pathlib import Path
from random import Random

import pytest

from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store
from tests.helpers import fill_store, statement, write_verdicts

NAMES = ["头部CT", "頭部ct", "发热", "發熱", "哮喘", "痛风", "吗啡", "嗎啡", "肺炎", "贫血"]
PREDICATES = ["药物治疗", "病因", "临床表现"]


@pytest.mark.parametrize("seed", range(10))
def test_the_graph_around_a_name_is_that_part_of_the_whole_and_the_counts_agree(workspace, seed):
    def triple():
        subject, obj = random.sample(NAMES[::2] if random.random() < 0.5 else NAMES[1::2], 2)
        return subject, random.choice(PREDICATES), obj

    random = Random(seed)
    assertions = random.choices(["affirmed", "affirmed", "possible", "negated"], k=25)
    fill_store({"a.txt": [statement(*triple(), kind, round(random.random(), 2)) for kind in assertions]})
    for verdict in random.choices(["accept", "reject"], k=4):
        workspace.ok("review", write_verdicts((*triple(), verdict)))
    with read_store(Path("kg")) as store:
        whole = Graph(store, store.view())
        expected = {name: (node, list(whole.edges_of(node.id))) for name in NAMES if (node := whole.node_named(name))}
        assert len(expected) > 5
        verdicts = [edge.is_rejected for edge in whole.reviewed() if edge.is_rejected or edge.assertion != "negated"]
        listed = [
            *(len(list(items)) for items in (whole.nodes(), whole.edges(), whole.denied())),
            *map(verdicts.count, (False, True)),
        ]
        assert [whole.counts[name] for name in ("nodes", "edges", "denied", "accepted", "rejected")] == listed
        for name, (node, edges) in expected.items():
            part = Graph(store, store.view(), around=[name])
            assert (part.node_named(name), list(part.edges_of(node.id))) == (node, edges)
