-- The store that kgbuild 0.3.0 (commit 297a412) wrote for model-written statements and verdicts. After the verdicts,
-- a.txt came to define 甲亢, and an alias table (哮喘 for 支气管哮喘) was dropped. review.xlsx is its sheet, filled in.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('.','a.txt','a.txt',3);
INSERT INTO "documents" VALUES('.','b.txt','b.txt',2);
CREATE TABLE extractors (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "extractors" VALUES('test','{}');
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "metadata" VALUES('id','"ce5d0e19-1480-4967-97ff-08d5fdc583df"');
INSERT INTO "metadata" VALUES('options','{}');
INSERT INTO "metadata" VALUES('default_options','{}');
INSERT INTO "metadata" VALUES('unrecorded_options','[]');
INSERT INTO "metadata" VALUES('table_encoding','null');
INSERT INTO "metadata" VALUES('view','{"name": "test", "min_score": 0.5, "aliases": {}, "distinct": [], "codes": ""}');
INSERT INTO "metadata" VALUES('overview','{"digest": "ace95bc20f20185cb3af2e7ea784cc91342af3516edfef33e757e995e0cc444f", "counts": {"nodes": 10, "edges": 7, "denied": 1, "accepted": 4, "rejected": 4, "predicates": {"\u836f\u7269\u6cbb\u7597": 6, "\u4e0d\u826f\u53cd\u5e94": 1}}, "examples": ["\u54ee\u5598 -\u836f\u7269\u6cbb\u7597-> \u6c28\u8336\u78b1  0.20  b.txt: \u54ee\u5598\uff0c\u6c28\u8336\u78b1", "\u54ee\u5598 -\u836f\u7269\u6cbb\u7597-> \u6c99\u4e01\u80fa\u9187  0.90  b.txt: \u54ee\u5598\uff0c\u6c99\u4e01\u80fa\u9187", "\u75db\u98ce -\u836f\u7269\u6cbb\u7597-> \u522b\u560c\u9187  0.90  b.txt: \u75db\u98ce\uff0c\u522b\u560c\u9187", "\u75db\u98ce -\u836f\u7269\u6cbb\u7597-> \u79cb\u6c34\u4ed9\u78b1  0.90  b.txt: \u75db\u98ce\uff0c\u79cb\u6c34\u4ed9\u78b1", "\u8840\u6813 -\u836f\u7269\u6cbb\u7597-> \u809d\u7d20  0.90  b.txt: \u8840\u6813\uff0c\u809d\u7d20"]}');
INSERT INTO "metadata" VALUES('file_digests','{"triples.jsonl": ["cd94f138f14e37eac15dee4843a0dbe26f18cdd757a408a9d7763fbc7931756c"], "denied.jsonl": ["c3b6b2208d145351d5e7418dd63c2fa5488da58be84d9053713c5edebebc1dbf"], "graph.html": ["3afb2b40757e0b13ed08b5b5222d4a913287b41256d5ab20fc85490f1e21e661"], "nodes.csv": ["12aad6e2e6e0dcf6815b20b0a7b1ab3a2cdfe278b30e7ab9a200c128900c7c37"], "edges.csv": ["46dbd4d2d88370098859c08d6a80e2aad81e17ec1048255ea6cb09d4ac783750"], "summary.json": ["c62f6aeb406ace4251ebb1fbd93649f6c9d7bb3fe91e0e47996ea16cbca536f8"], "review.xlsx": ["9bb8830a896616ec494b22ba59e7312ed0c32474fc58abc612ad5895eb546533"]}');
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
INSERT INTO "readings" VALUES(2,'[Statement(subject=''COPD'', subject_type=''疾病'', predicate=''药物治疗'', object=''吗啡'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''COPD，吗啡'', ''text_span'': (0, 7), ''subject_text'': ''COPD'', ''subject_span'': (0, 4), ''object_text'': ''吗啡'', ''object_span'': (5, 7)}, full_subject=''慢性阻塞性肺疾病'', full_object=''吗啡''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''沙丁胺醇'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''哮喘，沙丁胺醇'', ''text_span'': (0, 7), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''沙丁胺醇'', ''object_span'': (3, 7)}, full_subject=''哮喘'', full_object=''沙丁胺醇''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''普萘洛尔'', object_type=''药物'', score=0.9, assertion=''negated'', source={''section'': [], ''page'': None, ''text'': ''哮喘，普萘洛尔'', ''text_span'': (0, 7), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''普萘洛尔'', ''object_span'': (3, 7)}, full_subject=''哮喘'', full_object=''普萘洛尔''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''青霉素'', object_type=''药物'', score=0.9, assertion=''negated'', source={''section'': [], ''page'': None, ''text'': ''哮喘，青霉素'', ''text_span'': (0, 6), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''青霉素'', ''object_span'': (3, 6)}, full_subject=''哮喘'', full_object=''青霉素''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''氨茶碱'', object_type=''药物'', score=0.2, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''哮喘，氨茶碱'', ''text_span'': (0, 6), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''氨茶碱'', ''object_span'': (3, 6)}, full_subject=''哮喘'', full_object=''氨茶碱''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''可待因'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''哮喘，可待因'', ''text_span'': (0, 6), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''可待因'', ''object_span'': (3, 6)}, full_subject=''哮喘'', full_object=''可待因''), Statement(subject=''血栓'', subject_type=''疾病'', predicate=''药物治疗'', object=''肝素'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''血栓，肝素'', ''text_span'': (0, 5), ''subject_text'': ''血栓'', ''subject_span'': (0, 2), ''object_text'': ''肝素'', ''object_span'': (3, 5)}, full_subject=''血栓'', full_object=''肝素''), Statement(subject=''肝素'', subject_type=''药物'', predicate=''不良反应'', object=''血栓'', object_type=''疾病'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肝素，血栓'', ''text_span'': (0, 5), ''subject_text'': ''肝素'', ''subject_span'': (0, 2), ''object_text'': ''血栓'', ''object_span'': (3, 5)}, full_subject=''肝素'', full_object=''血栓''), Statement(subject=''痛风'', subject_type=''疾病'', predicate=''药物治疗'', object=''别嘌醇'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''痛风，别嘌醇'', ''text_span'': (0, 6), ''subject_text'': ''痛风'', ''subject_span'': (0, 2), ''object_text'': ''别嘌醇'', ''object_span'': (3, 6)}, full_subject=''痛风'', full_object=''别嘌醇''), Statement(subject=''痛风'', subject_type=''疾病'', predicate=''药物治疗'', object=''秋水仙碱'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''痛风，秋水仙碱'', ''text_span'': (0, 7), ''subject_text'': ''痛风'', ''subject_span'': (0, 2), ''object_text'': ''秋水仙碱'', ''object_span'': (3, 7)}, full_subject=''痛风'', full_object=''秋水仙碱''), Statement(subject=''痛风'', subject_type=''疾病'', predicate=''药物治疗'', object=''秋水仙碱'', object_type=''药物'', score=0.9, assertion=''negated'', source={''section'': [], ''page'': None, ''text'': ''痛风，秋水仙碱无效'', ''text_span'': (0, 9), ''subject_text'': ''痛风'', ''subject_span'': (0, 2), ''object_text'': ''秋水仙碱'', ''object_span'': (3, 7)}, full_subject=''痛风'', full_object=''秋水仙碱'')]','test',0,'');
INSERT INTO "readings" VALUES(3,'[Statement(subject=''甲亢'', subject_type=''疾病'', predicate=''药物治疗'', object=''碘剂'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''甲亢，碘剂'', ''text_span'': (0, 5), ''subject_text'': ''甲亢'', ''subject_span'': (0, 2), ''object_text'': ''碘剂'', ''object_span'': (3, 5)}, full_subject=''甲状腺功能亢进症'', full_object=''碘剂'')]','test',0,'');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(2,'COPD','疾病','药物治疗','吗啡','药物',0.9,'affirmed','{"section": [], "page": null, "text": "COPD，吗啡", "text_span": [0, 7], "subject_text": "COPD", "subject_span": [0, 4], "object_text": "吗啡", "object_span": [5, 7]}','慢性阻塞性肺疾病','吗啡');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','沙丁胺醇','药物',0.9,'affirmed','{"section": [], "page": null, "text": "哮喘，沙丁胺醇", "text_span": [0, 7], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "沙丁胺醇", "object_span": [3, 7]}','哮喘','沙丁胺醇');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','普萘洛尔','药物',0.9,'negated','{"section": [], "page": null, "text": "哮喘，普萘洛尔", "text_span": [0, 7], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "普萘洛尔", "object_span": [3, 7]}','哮喘','普萘洛尔');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','青霉素','药物',0.9,'negated','{"section": [], "page": null, "text": "哮喘，青霉素", "text_span": [0, 6], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "青霉素", "object_span": [3, 6]}','哮喘','青霉素');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','氨茶碱','药物',0.2,'affirmed','{"section": [], "page": null, "text": "哮喘，氨茶碱", "text_span": [0, 6], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "氨茶碱", "object_span": [3, 6]}','哮喘','氨茶碱');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','可待因','药物',0.9,'affirmed','{"section": [], "page": null, "text": "哮喘，可待因", "text_span": [0, 6], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "可待因", "object_span": [3, 6]}','哮喘','可待因');
INSERT INTO "statements" VALUES(2,'血栓','疾病','药物治疗','肝素','药物',0.9,'affirmed','{"section": [], "page": null, "text": "血栓，肝素", "text_span": [0, 5], "subject_text": "血栓", "subject_span": [0, 2], "object_text": "肝素", "object_span": [3, 5]}','血栓','肝素');
INSERT INTO "statements" VALUES(2,'肝素','药物','不良反应','血栓','疾病',0.9,'affirmed','{"section": [], "page": null, "text": "肝素，血栓", "text_span": [0, 5], "subject_text": "肝素", "subject_span": [0, 2], "object_text": "血栓", "object_span": [3, 5]}','肝素','血栓');
INSERT INTO "statements" VALUES(2,'痛风','疾病','药物治疗','别嘌醇','药物',0.9,'affirmed','{"section": [], "page": null, "text": "痛风，别嘌醇", "text_span": [0, 6], "subject_text": "痛风", "subject_span": [0, 2], "object_text": "别嘌醇", "object_span": [3, 6]}','痛风','别嘌醇');
INSERT INTO "statements" VALUES(2,'痛风','疾病','药物治疗','秋水仙碱','药物',0.9,'affirmed','{"section": [], "page": null, "text": "痛风，秋水仙碱", "text_span": [0, 7], "subject_text": "痛风", "subject_span": [0, 2], "object_text": "秋水仙碱", "object_span": [3, 7]}','痛风','秋水仙碱');
INSERT INTO "statements" VALUES(2,'痛风','疾病','药物治疗','秋水仙碱','药物',0.9,'negated','{"section": [], "page": null, "text": "痛风，秋水仙碱无效", "text_span": [0, 9], "subject_text": "痛风", "subject_span": [0, 2], "object_text": "秋水仙碱", "object_span": [3, 7]}','痛风','秋水仙碱');
INSERT INTO "statements" VALUES(3,'甲亢','疾病','药物治疗','碘剂','药物',0.9,'affirmed','{"section": [], "page": null, "text": "甲亢，碘剂", "text_span": [0, 5], "subject_text": "甲亢", "subject_span": [0, 2], "object_text": "碘剂", "object_span": [3, 5]}','甲状腺功能亢进症','碘剂');
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
INSERT INTO "verdicts" VALUES(1,'甲亢','药物治疗','碘剂','reject','','','2027-01-02T09:10:06+00:00','','','[]','[]');
INSERT INTO "verdicts" VALUES(2,'慢性阻塞性肺疾病','药物治疗','吗啡','reject','','','2027-01-02T09:10:06+00:00','','','[]','[]');
INSERT INTO "verdicts" VALUES(3,'支气管哮喘','药物治疗','可待因','reject','','','2027-01-02T09:10:06+00:00','','','["哮喘", "支气管哮喘"]','[]');
INSERT INTO "verdicts" VALUES(4,'支气管哮喘','药物治疗','氨茶碱','accept','指南','甲','2027-01-02T09:10:06+00:00','疾病','药物','["哮喘", "支气管哮喘"]','[]');
INSERT INTO "verdicts" VALUES(5,'支气管哮喘','药物治疗','孟鲁司特','accept','','','2027-01-02T09:10:06+00:00','疾病','药物','["哮喘", "支气管哮喘"]','[]');
INSERT INTO "verdicts" VALUES(6,'支气管哮喘','药物治疗','青霉素','reject','','','2027-01-02T09:10:06+00:00','','','["哮喘", "支气管哮喘"]','[]');
INSERT INTO "verdicts" VALUES(7,'血栓','药物治疗','肝素','accept','','','2027-01-02T09:10:06+00:00','疾病','药物','[]','[]');
INSERT INTO "verdicts" VALUES(8,'痛风','药物治疗','秋水仙碱','accept','','','2027-01-02T09:10:06+00:00','疾病','药物','[]','[]');
INSERT INTO "verdicts" VALUES(9,'痛风','药物治疗','别嘌醇','reject','','','2027-01-02T09:10:06+00:00','','','[]','[]');
INSERT INTO "verdicts" VALUES(10,'痛风','药物治疗','别嘌醇','clear','','','2027-01-02T09:10:10+00:00','','','[]','[]');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
COMMIT;
