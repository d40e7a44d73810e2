from pathlib import Path

import pytest

from kgbuild.graph.products import ingredients_of
from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store
from tests.helpers import fill_store, statement


@pytest.mark.parametrize(
    ("product", "ingredient"),
    [
        ("氟康唑滴眼液", "氟康唑"),
        ("氟康唑氯化钠注射液", "氟康唑"),
        ("盐酸二甲双胍缓释片", "二甲双胍"),
        ("盐酸二甲双胍缓释片", "盐酸二甲双胍"),
        ("注射用头孢曲松钠", "头孢曲松"),
        ("0.9%氯化钠注射液", "氯化钠"),
        ("阿莫西林/克拉维酸钾", "克拉维酸"),
        ("硝苯地平缓释片（Ⅱ）", "硝苯地平"),
    ],
)
def test_a_product_names_its_ingredient(product, ingredient):
    assert ingredient in ingredients_of(product)


@pytest.mark.parametrize(
    ("name", "other"),
    [("左氧氟沙星片", "氧氟沙星"), ("去甲肾上腺素注射液", "肾上腺素"), ("氯化钾", "氯化"), ("硫酸镁", "镁")],
)
def test_holding_a_name_is_not_enough(name, other):
    assert other not in ingredients_of(name)


@pytest.mark.parametrize("around", [None, ["氟康唑"]])
def test_an_ingredient_leads_to_the_products_that_are_in_the_graph(workspace, around):
    drugs = {"氟康唑": 0.9, "氟康唑滴眼液": 0.9, "大扶康胶囊": 0.9, "氟康唑片": 0.1, "伊曲康唑胶囊": 0.9}
    fill_store({"a.md": [statement("真菌感染", "药物治疗", name, score=score) for name, score in drugs.items()]})
    workspace.write({"a.yaml": "氟康唑: [大扶康]"}, root=".")
    workspace.ok("export", "--to", "csv", "--aliases", "a.yaml")
    with read_store(Path("kg")) as store:
        products = Graph(store, store.view(), around).products_of("氟康唑")
    assert [node.name for node in products] == ["大扶康胶囊", "氟康唑滴眼液"]
