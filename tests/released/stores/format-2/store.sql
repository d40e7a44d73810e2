-- The store that kgbuild 0.3.0 (commit 297a412) wrote for the model-written files beside this one:
--   kgbuild run corpus --aliases aliases.csv --codes icd.csv, and then kgbuild review
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE codes (
    tables TEXT NOT NULL, key TEXT NOT NULL, basis INTEGER NOT NULL, system TEXT NOT NULL, code TEXT NOT NULL,
    name TEXT NOT NULL, PRIMARY KEY (tables, key, basis, system, code, name)
) WITHOUT ROWID
;
INSERT INTO "codes" VALUES('c5d53ed358bfd682','痛风',2,'ICD-10','M10.900','痛风');
INSERT INTO "codes" VALUES('c5d53ed358bfd682','类风湿关节炎',2,'ICD-10','M06.900','类风湿关节炎');
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('../corpus','痛风.md','痛风.md',1);
INSERT INTO "documents" VALUES('../corpus','风湿.txt','风湿.txt',2);
CREATE TABLE extractors (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "extractors" VALUES('a1d4c99c50e1ae48c201ca07864cf0bef3c1862de1810af8ff2d72c321a622d7','{"model_name": "medical", "kgbuild": "0.3.0", "model": "09b9399a518a2414601f57819f4f8c7c7f5c4675a70978c558eada792033fc9e", "segmenter": "char", "passage_chars": 300, "min_entity_score": 0.2, "max_pairs": 4000, "cues": "01d96ab04b29005807e90d7194bef72d1ebccc7484cd6fc3d971494bae5f3612", "headings": "59598d62b76be7ca54b8ce5c0a5878a5542d9325a7425a0ba22641e959c2975c"}');
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
INSERT INTO "files" VALUES('../corpus','痛风.md','33ac6fe849ec8a8a3573317195e6196f42a7688ebb0bffa2536774cf3c9157fb','a1d4c99c50e1ae48c201ca07864cf0bef3c1862de1810af8ff2d72c321a622d7','{}','[]');
INSERT INTO "files" VALUES('../corpus','风湿.txt','2c9faa0b4d290b8df6566bbc1ea73c1fe5cbc9cbf732ac0f779461d8f96ec446','a1d4c99c50e1ae48c201ca07864cf0bef3c1862de1810af8ff2d72c321a622d7','{}','[]');
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "metadata" VALUES('id','"00beb26c-7122-463e-9bb0-d1f2c7cc59de"');
INSERT INTO "metadata" VALUES('location','{"path": "/data/kg", "inode": 9978270}');
INSERT INTO "metadata" VALUES('options','{"aliases": [{"relative": "../aliases.csv", "absolute": "/data/aliases.csv"}], "codes": [{"relative": "../icd.csv", "absolute": "/data/icd.csv"}]}');
INSERT INTO "metadata" VALUES('default_options','{"min_score": 0.5}');
INSERT INTO "metadata" VALUES('unrecorded_options','[]');
INSERT INTO "metadata" VALUES('table_encoding','null');
INSERT INTO "metadata" VALUES('view','{"name": "corpus", "min_score": 0.5, "aliases": {"\u522b\u560c\u5464\u9187": "\u522b\u560c\u5464\u9187", "\u522b\u560c\u9187": "\u522b\u560c\u5464\u9187"}, "distinct": [], "codes": "c5d53ed358bfd682"}');
INSERT INTO "metadata" VALUES('fields','{}');
INSERT INTO "metadata" VALUES('relations','{"\u5e76\u53d1\u75c7": [["\u75be\u75c5", "\u75be\u75c5"]], "\u75c5\u7406\u5206\u578b": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u5bfc\u81f4\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u9274\u522b\u8bca\u65ad": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u8f6c\u5316\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u76f8\u5173\uff08\u75c7\u72b6\uff09": [["\u75be\u75c5", "\u75be\u75c5"]], "\u4e34\u5e8a\u8868\u73b0": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u6cbb\u7597\u540e\u75c7\u72b6": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u4fb5\u53ca\u5468\u56f4\u7ec4\u7ec7\u8f6c\u79fb\u7684\u75c7\u72b6": [["\u75be\u75c5", "\u75c7\u72b6"]], "\u836f\u7269\u6cbb\u7597": [["\u75be\u75c5", "\u836f\u7269"]], "\u624b\u672f\u6cbb\u7597": [["\u75be\u75c5", "\u624b\u672f\u6cbb\u7597"]], "\u8f85\u52a9\u6cbb\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u5316\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u653e\u5c04\u6cbb\u7597": [["\u75be\u75c5", "\u5176\u4ed6\u6cbb\u7597"]], "\u5b9e\u9a8c\u5ba4\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u5f71\u50cf\u5b66\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u8f85\u52a9\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u7ec4\u7ec7\u5b66\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u5185\u7aa5\u955c\u68c0\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u7b5b\u67e5": [["\u75be\u75c5", "\u68c0\u67e5"]], "\u53d1\u75c5\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u8f6c\u79fb\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u5916\u4fb5\u90e8\u4f4d": [["\u75be\u75c5", "\u90e8\u4f4d"]], "\u75c5\u56e0": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u9ad8\u5371\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u98ce\u9669\u8bc4\u4f30\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u75c5\u53f2": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u9057\u4f20\u56e0\u7d20": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u53d1\u75c5\u673a\u5236": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u75c5\u7406\u751f\u7406": [["\u75be\u75c5", "\u793e\u4f1a\u5b66"]], "\u591a\u53d1\u7fa4\u4f53": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u7387": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u5e74\u9f84": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u591a\u53d1\u5730\u533a": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u53d1\u75c5\u6027\u522b\u503e\u5411": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u6b7b\u4ea1\u7387": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u591a\u53d1\u5b63\u8282": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u4f20\u64ad\u9014\u5f84": [["\u75be\u75c5", "\u6d41\u884c\u75c5\u5b66"]], "\u9884\u540e\u72b6\u51b5": [["\u75be\u75c5", "\u9884\u540e"]], "\u9884\u540e\u751f\u5b58\u7387": [["\u75be\u75c5", "\u9884\u540e"]], "\u9884\u9632": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u9636\u6bb5": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u5c31\u8bca\u79d1\u5ba4": [["\u75be\u75c5", "\u5176\u4ed6"]], "\u540c\u4e49\u8bcd": [["\u75be\u75c5", "\u75be\u75c5"], ["\u75c7\u72b6", "\u75c7\u72b6"], ["\u836f\u7269", "\u836f\u7269"], ["\u624b\u672f\u6cbb\u7597", "\u624b\u672f\u6cbb\u7597"], ["\u5176\u4ed6\u6cbb\u7597", "\u5176\u4ed6\u6cbb\u7597"], ["\u68c0\u67e5", "\u68c0\u67e5"], ["\u90e8\u4f4d", "\u90e8\u4f4d"], ["\u793e\u4f1a\u5b66", "\u793e\u4f1a\u5b66"], ["\u6d41\u884c\u75c5\u5b66", "\u6d41\u884c\u75c5\u5b66"], ["\u5176\u4ed6", "\u5176\u4ed6"]], "\u4e0d\u826f\u53cd\u5e94": [["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u75be\u75c5"]], "\u76f8\u4e92\u4f5c\u7528": [["\u836f\u7269", "\u836f\u7269"]], "\u6240\u5c5e\u7c7b\u522b": [["\u836f\u7269", "\u836f\u7269"]], "\u7981\u5fcc": [["\u836f\u7269", "\u75be\u75c5"], ["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u4eba\u7fa4"]], "\u614e\u7528": [["\u836f\u7269", "\u75be\u75c5"], ["\u836f\u7269", "\u75c7\u72b6"], ["\u836f\u7269", "\u4eba\u7fa4"]], "\u7528\u6cd5\u7528\u91cf": [["\u836f\u7269", "\u7528\u6cd5"]]}');
INSERT INTO "metadata" VALUES('folders','["../corpus"]');
INSERT INTO "metadata" VALUES('mounts','[]');
INSERT INTO "metadata" VALUES('last_run','{"documents": {"inferred": 2, "reused": 0, "removed": 0, "failed": 0}, "failures": [], "warnings": [], "unsupported": 0, "unsupported_suffixes": {}}');
INSERT INTO "metadata" VALUES('unfinished','false');
INSERT INTO "metadata" VALUES('overview','{"digest": "48b55ef582dcecb2ac6617d10100252bbed49df7a878c2eaff32162ed0bc95f5", "counts": {"nodes": 3, "edges": 2, "denied": 1, "accepted": 1, "rejected": 1, "coded": 1, "predicates": {"\u836f\u7269\u6cbb\u7597": 2}}, "examples": ["\u75db\u98ce -\u836f\u7269\u6cbb\u7597-> \u522b\u560c\u5464\u9187  1.00  \u75db\u98ce.md: \u75db\u98ce\u53ef\u7528\u522b\u560c\u9187\u6cbb\u7597\u3002"]}');
INSERT INTO "metadata" VALUES('file_digests','{"triples.jsonl": ["491f0a8a1020d25662e4c763e56be52b51d4d01595fe6963f221cc21c96940a7"], "denied.jsonl": ["174867d4627364596255584f78b050f19c05552765b840d021861ffce262b7ea"], "graph.html": ["c41410c2a7abb24473324afb9536e420992a07c8e14cb794a39648a85e69886e"], "graph.graphml": ["fa4d14e4ae11cdb491ad30fbc067eae9db0716cc7518ac0369c94b5bc4b98c66"], "summary.json": ["64b7469834c60e90f0e47a29020a2d45fdf65b7656eb14c984038599f556665a"]}');
INSERT INTO "metadata" VALUES('files_by_graph','{"48b55ef582dcecb2ac6617d10100252bbed49df7a878c2eaff32162ed0bc95f5": ["triples.jsonl", "denied.jsonl", "graph.html", "graph.graphml", "summary.json"]}');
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
INSERT INTO "readings" VALUES(1,'51ba028579d6a920b0dac97f6058be002c9697d1e081f3bacddb3e83fdfe3260','a1d4c99c50e1ae48c201ca07864cf0bef3c1862de1810af8ff2d72c321a622d7',0,'# 痛风

## 治疗

痛风可用别嘌醇治疗。痛风不推荐使用阿司匹林。

## 饮食

每天饮水应在两千毫升以上。
');
INSERT INTO "readings" VALUES(2,'4391bbcaed6ecf72207c53280b5e8b68048cd6361b752828688a12d95899f97f','a1d4c99c50e1ae48c201ca07864cf0bef3c1862de1810af8ff2d72c321a622d7',0,'类风湿关节炎（RA）很常见。RA可用甲氨蝶呤治疗。
');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'痛风','疾病','药物治疗','别嘌醇','药物',0.9986,'affirmed','{"section": ["痛风", "治疗"], "page": null, "text": "痛风可用别嘌醇治疗。", "text_span": [13, 23], "subject_text": "痛风", "subject_span": [13, 15], "object_text": "别嘌醇", "object_span": [17, 20]}','痛风','别嘌醇');
INSERT INTO "statements" VALUES(1,'痛风','疾病','药物治疗','阿司匹林','药物',0.9923,'negated','{"section": ["痛风", "治疗"], "page": null, "text": "痛风不推荐使用阿司匹林。", "text_span": [23, 35], "subject_text": "痛风", "subject_span": [23, 25], "object_text": "阿司匹林", "object_span": [30, 34]}','痛风','阿司匹林');
INSERT INTO "statements" VALUES(2,'类风湿关节炎','疾病','同义词','RA','疾病',0.9906,'affirmed','{"section": [], "page": null, "text": "类风湿关节炎（RA）很常见。", "text_span": [0, 14], "subject_text": "类风湿关节炎", "subject_span": [0, 6], "object_text": "RA", "object_span": [7, 9]}','类风湿关节炎','类风湿关节炎');
INSERT INTO "statements" VALUES(2,'RA','疾病','药物治疗','甲氨蝶呤','药物',0.9934,'affirmed','{"section": [], "page": null, "text": "RA可用甲氨蝶呤治疗。", "text_span": [14, 25], "subject_text": "RA", "subject_span": [14, 16], "object_text": "甲氨蝶呤", "object_span": [18, 22]}','类风湿关节炎','甲氨蝶呤');
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
INSERT INTO "verdicts" VALUES(1,'类风湿关节炎','同义词','类风湿关节炎','reject','','甲','2027-01-02T08:48:52+00:00','','','[]','[]');
INSERT INTO "verdicts" VALUES(2,'痛风','药物治疗','秋水仙碱','accept','急性期','乙','2027-01-02T08:48:52+00:00','疾病','药物','[]','[]');
INSERT INTO "verdicts" VALUES(3,'类风湿关节炎','药物治疗','甲氨蝶呤','reject','','甲','2027-01-02T08:49:52+00:00','','','[]','[]');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
COMMIT;
