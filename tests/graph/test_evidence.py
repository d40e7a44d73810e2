from tests.helpers import fill_store, statement


def quoted(text, start, score=0.9, assertion="affirmed"):
    """癫痫 -药物治疗-> 地西泮. Where the text lacks 癫痫, that is the document's title."""
    one = statement("癫痫", "药物治疗", "地西泮", assertion, score, text=text)
    disease, drug = start + text.find("癫痫") if "癫痫" in text else 0, start + text.index("地西泮")
    spans = {"text_span": (start, start + len(text)), "subject_span": (disease, disease + 2)}
    return one._replace(source=one.source | spans | {"object_span": (drug, drug + 3)})


def edge_of(workspace, documents):
    fill_store(documents)
    workspace.ok("export", "--to", "csv")
    (edge,) = workspace.edges()
    return edge


def test_the_best_evidence_is_one_that_a_reader_can_judge_the_edge_by(workspace):
    texts = {
        "（2）地西泮：": 0.99,
        "可静脉注射地西泮。": 0.95,
        "癫痫发作时首选地西泮。": 0.9,
        "癫痫与地西泮无异。": 0.55,
    }
    edge = edge_of(workspace, {"a.md": [quoted(text, 100 * n, texts[text]) for n, text in enumerate(texts, 1)]})
    assert [piece["score"] for piece in edge["evidence"]] == [0.9, 0.95, 0.55, 0.99]
    assert edge["score"] == 0.99


def test_one_sentence_counts_once_in_each_document(workspace):
    sentence = "首选地西泮，地西泮无效时换药。"
    repeats = [
        quoted(sentence, 198, 0.8),
        quoted(sentence, 198, 0.9),
        quoted(sentence, 900, 0.7),
        quoted(f"癫痫须急救。{sentence}", 192, 0.6),
    ]
    edge = edge_of(workspace, {"a.md": repeats, "b.md": [quoted(sentence, 198, 0.85)]})
    assert [(piece["doc"], piece["score"]) for piece in edge["evidence"]] == [("a.md", 0.9), ("b.md", 0.85)]


def test_a_sentence_that_states_and_denies_keeps_both_sides(workspace):
    sides = [quoted("成人用地西泮，婴儿不用地西泮。", 10, assertion=kind) for kind in ("negated", "affirmed")]
    edge = edge_of(workspace, {"a.md": sides})
    assert [piece["assertion"] for piece in edge["evidence"]] == ["affirmed", "negated"]
    assert edge["assertion"] == "disputed"
