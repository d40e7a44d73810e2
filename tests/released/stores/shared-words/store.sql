BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('../corpus','a.txt','a.txt',1);
CREATE TABLE extractors (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "extractors" VALUES('ce419f546a22a32283ed8c8b055d44244e551519e87ebcb4160a5ee7300c04d5','{"model_name": "medical", "kgbuild": "0.4.0", "model": "09b9399a518a2414601f57819f4f8c7c7f5c4675a70978c558eada792033fc9e", "segmenter": "char", "passage_chars": 300, "min_entity_score": 0.2, "max_pairs": 4000, "cues": "01d96ab04b29005807e90d7194bef72d1ebccc7484cd6fc3d971494bae5f3612", "headings": "59598d62b76be7ca54b8ce5c0a5878a5542d9325a7425a0ba22641e959c2975c"}');
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
INSERT INTO "files" VALUES('../corpus','a.txt','1bd4e784ab2ab51c141447f475c3e45de2bbce0e6b34cbc2cdffe6d31c4a33e9','ce419f546a22a32283ed8c8b055d44244e551519e87ebcb4160a5ee7300c04d5','{}','[]');
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "metadata" VALUES('id','"c548543d-ec4d-4582-a765-9f089c921abe"');
INSERT INTO "metadata" VALUES('location','{"path": "/data/kg", "inode": 5530540}');
INSERT INTO "metadata" VALUES('options','{}');
INSERT INTO "metadata" VALUES('default_options','{"min_score": 0.5}');
INSERT INTO "metadata" VALUES('unrecorded_options','[]');
INSERT INTO "metadata" VALUES('table_encoding','null');
INSERT INTO "metadata" VALUES('view','{"name": "corpus", "min_score": 0.5, "aliases": {}, "distinct": [], "codes": ""}');
INSERT INTO "metadata" VALUES('fields','{}');
INSERT INTO "metadata" VALUES('relations','{"\u5e76\u53d1\u75c7": [["\u75be\u75c5", "\u75be\u75c5"]], "\u75c5\u7406\u5206\u578b": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u5bfc\u81f4\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u9274\u522b\u8bca\u65ad": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u8f6c\u5316\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u75c7\u72b6\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u4e34\u5e8a\u8868\u73b0": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u6cbb\u7597\u540e\u75c7\u72b6": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u4fb5\u53ca\u5468\u56f4\u7ec4\u7ec7\u8f6c\u79fb\u7684\u75c7\u72b6": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u836f\u7269\u6cbb\u7597": [["\u75be\u75c5", "\u836f\u7269"]], "\u624b\u672f\u6cbb\u7597": [["\u75be\u75c5", "\u624b\u672f\u6cbb\u7597"]], "\u8f85\u52a9\u6cbb\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u5316\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u653e\u5c04\u6cbb\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u5b9e\u9a8c\u5ba4\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u5f71\u50cf\u5b66\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u8f85\u52a9\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u7ec4\u7ec7\u5b66\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u5185\u7aa5\u955c\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u7b5b\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u53d1\u75c5\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u8f6c\u79fb\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u5916\u4fb5\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u75c5\u56e0": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u9ad8\u5371\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u98ce\u9669\u8bc4\u4f30\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u75c5\u53f2": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u9057\u4f20\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u53d1\u75c5\u673a\u5236": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u75c5\u7406\u751f\u7406": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u591a\u53d1\u7fa4\u4f53": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u7387": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u5e74\u9f84": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u591a\u53d1\u5730\u533a": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u6027\u522b\u503e\u5411": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u6b7b\u4ea1\u7387": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u591a\u53d1\u5b63\u8282": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u4f20\u64ad\u9014\u5f84": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u9884\u540e\u72b6\u51b5": [["\u75be\u75c5", "\u9884\u540e"]], "\u9884\u540e\u751f\u5b58\u7387": [["\u75be\u75c5", "\u9884\u540e"]], "\u9884\u9632": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u9636\u6bb5": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u5c31\u8bca\u79d1\u5ba4": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u540c\u4e49\u8bcd": [["\u75be\u75c5", "\u75be\u75c5"], ["\u75c7\u72b6", "\u75c7\u72b6"], ["\u836f\u7269", "\u836f\u7269"], ["\u624b\u672f\u6cbb\u7597", "\u624b\u672f\u6cbb\u7597"], ["\u5176\u4ed6\u6cbb\u7597", "\u5176\u4ed6\u6cbb\u7597"], ["\u68c0\u67e5", "\u68c0\u67e5"], ["\u90e8\u4f4d", "\u90e8\u4f4d"], ["\u793e\u4f1a\u5b66", "\u793e\u4f1a\u5b66"], ["\u6d41\u884c\u75c5\u5b66", "\u6d41\u884c\u75c5\u5b66"], ["\u5176\u4ed6", "\u5176\u4ed6"]], "\u4e0d\u826f\u53cd\u5e94": [["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u75be\u75c5"]], "\u76f8\u4e92\u4f5c\u7528": [["\u836f\u7269", "\u836f\u7269"]], "\u6240\u5c5e\u7c7b\u522b": [["\u836f\u7269", "\u836f\u7269"]], "\u7981\u5fcc": [["\u836f\u7269", "\u75be\u75c5"], ["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u4eba\u7fa4"]], "\u614e\u7528": [["\u836f\u7269", "\u75be\u75c5"], ["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u4eba\u7fa4"]], "\u7528\u6cd5\u7528\u91cf": [["\u836f\u7269", "\u7528\u6cd5"]]}');
INSERT INTO "metadata" VALUES('folders','["../corpus"]');
INSERT INTO "metadata" VALUES('mounts','[]');
INSERT INTO "metadata" VALUES('last_run','{"documents": {"inferred": 1, "reused": 0, "removed": 0, "failed": 0}, "failures": [], "warnings": [], "unsupported": 0, "unsupported_suffixes": {}}');
INSERT INTO "metadata" VALUES('unfinished','false');
INSERT INTO "metadata" VALUES('overview','{"digest": "c6b95a00c786e3e6b7c30907c97782b654d5f427fb50110d6a6d0181117d7089", "counts": {"nodes": 2, "edges": 1, "denied": 0, "accepted": 1, "rejected": 1, "predicates": {"\u836f\u7269\u6cbb\u7597": 1}}, "examples": ["\u80c3\u3001\u5341\u4e8c\u6307\u80a0\u6e83\u75a1 -\u836f\u7269\u6cbb\u7597-> \u5965\u7f8e\u62c9\u5511  1.00  a.txt: \u5965\u7f8e\u62c9\u5511\u7528\u4e8e\u6cbb\u7597\u80c3\u3001\u5341\u4e8c\u6307\u80a0\u6e83\u75a1\u3002"]}');
INSERT INTO "metadata" VALUES('file_digests','{"triples.jsonl": ["f4bb2710053c803eb08ac95fcb24e39c2717f865dd91e084a4ed0190202b08a3"], "denied.jsonl": ["e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"], "graph.html": ["48abd6d7688361b515a70a6c13b610e395a891fda5fff5a32e8640457a641e74"], "graph.graphml": ["1b4a96993b203cce2f7a8c16f309ad5046654ef4012c56bd9f3bc8791c128a77"], "summary.json": ["8f56a7da8f41b9c1f4f28147e458d957b1f094c0ef3bfb5bc888a3bbc2d21b27"]}');
INSERT INTO "metadata" VALUES('files_by_graph','{"c6b95a00c786e3e6b7c30907c97782b654d5f427fb50110d6a6d0181117d7089": ["triples.jsonl", "denied.jsonl", "graph.html", "graph.graphml", "summary.json"]}');
CREATE TABLE neo4j_annotations (
    key INTEGER PRIMARY KEY, history INTEGER NOT NULL REFERENCES neo4j_histories, item TEXT NOT NULL,
    place TEXT NOT NULL, properties TEXT NOT NULL, labels TEXT NOT NULL, supersedes TEXT NOT NULL,
    loans TEXT NOT NULL, is_settled INTEGER NOT NULL
);
CREATE TABLE neo4j_deletions (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, place TEXT NOT NULL,
    was_accepted INTEGER NOT NULL, PRIMARY KEY (history, id)
);
CREATE TABLE neo4j_edges (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, subject TEXT NOT NULL,
    predicate TEXT NOT NULL, object TEXT NOT NULL, was_accepted INTEGER NOT NULL, since INTEGER NOT NULL,
    PRIMARY KEY (history, id)
) WITHOUT ROWID;
CREATE TABLE neo4j_histories (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, last_load INTEGER NOT NULL, aliases TEXT NOT NULL
);
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, extractor TEXT NOT NULL REFERENCES extractors,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, extractor)
);
INSERT INTO "readings" VALUES(1,'94c908d840d596d213d8b3c1877e28c2a1be71b65cd8c29a9f86bbd29c46e02f','ce419f546a22a32283ed8c8b055d44244e551519e87ebcb4160a5ee7300c04d5',0,'阿莫西林可治疗急、慢性支气管炎。

奥美拉唑用于治疗胃、十二指肠溃疡。

');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'急、慢性支气管炎','疾病','药物治疗','阿莫西林','药物',0.9964,'affirmed','{"section": [], "page": null, "text": "阿莫西林可治疗急、慢性支气管炎。", "text_span": [0, 16], "subject_text": "急、慢性支气管炎", "subject_span": [7, 15], "object_text": "阿莫西林", "object_span": [0, 4]}','急、慢性支气管炎','阿莫西林');
INSERT INTO "statements" VALUES(1,'胃、十二指肠溃疡','疾病','药物治疗','奥美拉唑','药物',0.9981,'affirmed','{"section": [], "page": null, "text": "奥美拉唑用于治疗胃、十二指肠溃疡。", "text_span": [18, 35], "subject_text": "胃、十二指肠溃疡", "subject_span": [26, 34], "object_text": "奥美拉唑", "object_span": [18, 22]}','胃、十二指肠溃疡','奥美拉唑');
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
INSERT INTO "verdicts" VALUES(1,'急、慢性支气管炎','药物治疗','阿莫西林','reject','','','2027-01-02T10:08:34+00:00','','','[]','[]');
INSERT INTO "verdicts" VALUES(2,'胃、十二指肠溃疡','药物治疗','奥美拉唑','accept','','','2027-01-02T10:08:34+00:00','疾病','药物','[]','[]');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
COMMIT;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 2;
