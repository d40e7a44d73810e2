-- The store that kgbuild 0.2.0 (commit 4460288) wrote for the model-written files beside this one:
--   kgbuild run corpus --title-field 病名 --terms terms.csv
--   kgbuild run corpus/sub/麻疹.txt --terms terms.csv
--   (皮疹 is taken out of that file, and the first command is run again)
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('../corpus','表.csv','表.csv#1',1);
INSERT INTO "documents" VALUES('../corpus','sub/麻疹.txt','sub/麻疹.txt',3);
INSERT INTO "documents" VALUES('../corpus/sub','麻疹.txt','麻疹.txt',2);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('id','"52846c0f-7ba3-4b0c-a686-d6062cf98f77"');
INSERT INTO "facts" VALUES('last_run','{"documents": {"inferred": 1, "reused": 1, "removed": 0, "failed": 0}, "failures": [], "unsupported": 0, "unsupported_suffixes": {}}');
INSERT INTO "facts" VALUES('unfinished','false');
INSERT INTO "facts" VALUES('view','{"name": "corpus", "min_score": 0.45, "aliases": {}}');
INSERT INTO "facts" VALUES('files','["denied.jsonl", "graph.graphml", "graph.html", "summary.json", "triples.jsonl"]');
CREATE TABLE makers (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "makers" VALUES('e1a1d56f650e37ab51b6880240e82d96d05c7946b8d1db8d2caecf043fd4a719','{"model_name": "medical", "kgbuild": "0.2.0", "model": "d13aaad6073871bbe563d0f4971e3e8539ed6b25982f06f97305dc4d146a81fa", "segmenter": "char", "passage_chars": 300, "min_entity_score": 0.2, "max_pairs": 4000, "cues": "ccd87b76b5eecf25b30054663c7471ba5c58309beef88e7bd7e45a0be4aa91a5", "headings": "2718fff9c46d0114e1cdfae6b7e868d34707d678b1b9363f5607f3b168c18796", "terms": "c34ee68a5d389211141de6aef0af4978f672d083a02c699e81198534d8968c23"}');
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, maker TEXT NOT NULL REFERENCES makers,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, maker)
);
INSERT INTO "readings" VALUES(1,'e6e5b6255ccc13820274dd06aa9235f7a9deb35041681cb888a921c577656aff','e1a1d56f650e37ab51b6880240e82d96d05c7946b8d1db8d2caecf043fd4a719',0,'痛风
可用别嘌醇治疗。');
INSERT INTO "readings" VALUES(2,'74eb39fd75bca62ada74b78eb908c0521a28c0b6fc521db3a8a53ca273709bab','e1a1d56f650e37ab51b6880240e82d96d05c7946b8d1db8d2caecf043fd4a719',0,'麻疹表现为发热和皮疹。
');
INSERT INTO "readings" VALUES(3,'48a8ed970c877fc3f6f4e9cb23aad46fd41b21604d4a9d66d0b33a90105437de','e1a1d56f650e37ab51b6880240e82d96d05c7946b8d1db8d2caecf043fd4a719',0,'麻疹表现为发热。
');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'痛风','疾病','药物治疗','别嘌醇','药物',0.969,'affirmed','{"section": ["痛风"], "page": null, "text": "可用别嘌醇治疗。", "text_span": [3, 11], "subject_text": "痛风", "subject_span": [0, 2], "object_text": "别嘌醇", "object_span": [5, 8]}','痛风','别嘌醇');
INSERT INTO "statements" VALUES(2,'麻疹','疾病','临床表现','发热','症状',0.9252,'affirmed','{"section": [], "page": null, "text": "麻疹表现为发热和皮疹。", "text_span": [0, 11], "subject_text": "麻疹", "subject_span": [0, 2], "object_text": "发热", "object_span": [5, 7]}','麻疹','发热');
INSERT INTO "statements" VALUES(2,'麻疹','疾病','临床表现','皮疹','症状',0.8229,'affirmed','{"section": [], "page": null, "text": "麻疹表现为发热和皮疹。", "text_span": [0, 11], "subject_text": "麻疹", "subject_span": [0, 2], "object_text": "皮疹", "object_span": [8, 10]}','麻疹','皮疹');
INSERT INTO "statements" VALUES(3,'麻疹','疾病','临床表现','发热','症状',0.9128,'affirmed','{"section": [], "page": null, "text": "麻疹表现为发热。", "text_span": [0, 8], "subject_text": "麻疹", "subject_span": [0, 2], "object_text": "发热", "object_span": [5, 7]}','麻疹','发热');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
COMMIT;
