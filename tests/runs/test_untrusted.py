SOUND = "# 疟疾\n\n疟疾常有寒战和高热，可用氯喹治疗，重症可用青蒿琥酯治疗。\n\n"


def test_untrusted_text_is_named_on_every_run_until_it_is_mended(project):
    project.write({"a.md": SOUND + "疟疾的预防".encode("gbk").decode("latin-1")})
    for counted in ("inferred", "reused"):
        printed = project.ok("run", "corpus").err
        (warning,) = project.summary()["warnings"]
        assert (project.counts(), warning["doc"]) == ({counted: 1}, "a.md")
        assert "garbled" in warning["cause"]
        assert f"a.md: {warning['cause']}" in printed
    project.write({"a.md": SOUND})
    project.ok("run", "corpus")
    assert project.summary()["warnings"] == []


def test_a_named_encoding_settles_documents_and_tables_and_spares_utf8(project):
    project.write({"a.md": SOUND, "b.txt": "痛風可用秋水仙鹼治療，每盒€8。".encode("cp950")})
    tables = {"aliases.csv": "name,alias,note\n瘧原蟲病,瘧疾,€\n", "terms.csv": "name,type,note\n秋水仙鹼,藥物,€\n"}
    project.write({name: text.encode("cp950") for name, text in tables.items()}, root=".")
    for option, name in (("--aliases", "aliases.csv"), ("--terms", "terms.csv")):
        assert project("run", "corpus", option, name).failed_with(name, "--encoding")
    assert project("run", "corpus", "--encoding", "klingon").failed_with("no encoding 'klingon'")
    project.ok("run", "corpus", "--aliases", "aliases.csv", "--terms", "terms.csv", "--encoding", "big5")
    assert project.counts() == {"inferred": 2}
    assert "瘧原蟲病" in {subject for subject, _, _ in project.facts()}
