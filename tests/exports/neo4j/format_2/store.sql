-- Written by commit 297a412, as was database.jsonl. A person had deleted one edge, and set a property on one that left.
BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('.','a.txt','a.txt',1);
INSERT INTO "documents" VALUES('.','b.txt','b.txt',2);
CREATE TABLE extractors (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "extractors" VALUES('test','{}');
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "metadata" VALUES('id','"687c26d4-4b99-4965-a6b8-b186538dbe45"');
INSERT INTO "metadata" VALUES('options','{}');
INSERT INTO "metadata" VALUES('default_options','{}');
INSERT INTO "metadata" VALUES('unrecorded_options','[]');
INSERT INTO "metadata" VALUES('table_encoding','null');
INSERT INTO "metadata" VALUES('view','{"name": "test", "min_score": 0.5, "aliases": {}, "distinct": [], "codes": ""}');
INSERT INTO "metadata" VALUES('overview','{"digest": "29c042a4e1c84e45365772d885103c1f8c1cc0a43c66a48d13e0f02ab9c968be", "counts": {"nodes": 7, "edges": 5, "denied": 0, "accepted": 0, "rejected": 0, "predicates": {"\u836f\u7269\u6cbb\u7597": 4, "\u7981\u5fcc": 1}}, "examples": ["\u54ee\u5598 -\u836f\u7269\u6cbb\u7597-> \u8336\u78b1  0.90  b.txt: \u54ee\u5598\uff0c\u8336\u78b1", "\u80ba\u708e -\u836f\u7269\u6cbb\u7597-> \u7ea2\u9709\u7d20  0.90  a.txt: \u80ba\u708e\uff0c\u7ea2\u9709\u7d20", "\u80ba\u708e -\u836f\u7269\u6cbb\u7597-> \u9752\u9709\u7d20  0.90  a.txt: \u80ba\u708e\uff0c\u9752\u9709\u7d20", "\u963f\u53f8\u5339\u6797 -\u7981\u5fcc-> \u75db\u98ce  0.90  b.txt: \u963f\u53f8\u5339\u6797\uff0c\u75db\u98ce"]}');
INSERT INTO "metadata" VALUES('files_by_graph','{"29c042a4e1c84e45365772d885103c1f8c1cc0a43c66a48d13e0f02ab9c968be": ["triples.jsonl", "denied.jsonl", "graph.html", "summary.json"]}');
INSERT INTO "metadata" VALUES('in_neo4j','true');
INSERT INTO "metadata" VALUES('file_digests','{"triples.jsonl": ["d46498ba90f5cf17105c1ab2aa77f7b839a6458b7331a528ea5733086bbdd3b9"], "denied.jsonl": ["e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"], "graph.html": ["6d66dcaa5ed2d659ef6f49cf0cfa053186e18e4ea58a414373bf2f1138e59bfb"], "summary.json": ["7817b29ac712838854d5dc0fb7b0927a399531b46c5831b0d5846e027ebb2354"], "neo4j-deleted.csv": ["b08c5749c10dd19ef76b880a7bca1697b1e7660a7401fc7137b573b30e2597e0"]}');
CREATE TABLE neo4j_annotations (
    key INTEGER PRIMARY KEY, history INTEGER NOT NULL REFERENCES neo4j_histories, item TEXT NOT NULL,
    place TEXT NOT NULL, properties TEXT NOT NULL, labels TEXT NOT NULL, supersedes TEXT NOT NULL,
    loans TEXT NOT NULL, is_settled INTEGER NOT NULL
);
INSERT INTO "neo4j_annotations" VALUES(1,1,'dc612a0715d2fab1409faad2','{"subjects": ["痛风"], "predicate": "药物治疗", "objects": ["别嘌醇"]}','{"note": "已核"}','[]','[]','{}',0);
CREATE TABLE neo4j_deletions (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, place TEXT NOT NULL,
    was_accepted INTEGER NOT NULL, PRIMARY KEY (history, id)
);
INSERT INTO "neo4j_deletions" VALUES(1,'71677bfe435ba7c4bf17a383','{"subjects": ["肺炎"], "predicate": "药物治疗", "objects": ["红霉素"]}',0);
CREATE TABLE neo4j_edges (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, subject TEXT NOT NULL,
    predicate TEXT NOT NULL, object TEXT NOT NULL, was_accepted INTEGER NOT NULL, since INTEGER NOT NULL,
    PRIMARY KEY (history, id)
) WITHOUT ROWID;
INSERT INTO "neo4j_edges" VALUES(1,'0d4c3e4b47866042075a89f3','阿司匹林','禁忌','痛风',0,1);
INSERT INTO "neo4j_edges" VALUES(1,'3526d294b85c31553efa85e5','哮喘','药物治疗','茶碱',0,1);
INSERT INTO "neo4j_edges" VALUES(1,'7fce1c83f615af9be8fcda2f','痛风','药物治疗','阿司匹林',0,1);
INSERT INTO "neo4j_edges" VALUES(1,'8dc3e02d20a36cbcdad743e5','肺炎','药物治疗','青霉素',0,1);
CREATE TABLE neo4j_histories (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, last_load INTEGER NOT NULL, aliases TEXT NOT NULL
);
INSERT INTO "neo4j_histories" VALUES(1,'658fc9c2-87f9-4481-8908-85234387a9a0',2,'{}');
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, extractor TEXT NOT NULL REFERENCES extractors,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, extractor)
);
INSERT INTO "readings" VALUES(1,'[Statement(subject=''肺炎'', subject_type=''疾病'', predicate=''药物治疗'', object=''青霉素'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺炎，青霉素'', ''text_span'': (0, 6), ''subject_text'': ''肺炎'', ''subject_span'': (0, 2), ''object_text'': ''青霉素'', ''object_span'': (3, 6)}, full_subject=''肺炎'', full_object=''青霉素''), Statement(subject=''肺炎'', subject_type=''疾病'', predicate=''药物治疗'', object=''红霉素'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺炎，红霉素'', ''text_span'': (0, 6), ''subject_text'': ''肺炎'', ''subject_span'': (0, 2), ''object_text'': ''红霉素'', ''object_span'': (3, 6)}, full_subject=''肺炎'', full_object=''红霉素'')]','test',0,'');
INSERT INTO "readings" VALUES(2,'[Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''茶碱'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''哮喘，茶碱'', ''text_span'': (0, 5), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''茶碱'', ''object_span'': (3, 5)}, full_subject=''哮喘'', full_object=''茶碱''), Statement(subject=''痛风'', subject_type=''疾病'', predicate=''药物治疗'', object=''阿司匹林'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''痛风，阿司匹林'', ''text_span'': (0, 7), ''subject_text'': ''痛风'', ''subject_span'': (0, 2), ''object_text'': ''阿司匹林'', ''object_span'': (3, 7)}, full_subject=''痛风'', full_object=''阿司匹林''), Statement(subject=''阿司匹林'', subject_type=''药物'', predicate=''禁忌'', object=''痛风'', object_type=''疾病'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''阿司匹林，痛风'', ''text_span'': (0, 7), ''subject_text'': ''阿司匹林'', ''subject_span'': (0, 4), ''object_text'': ''痛风'', ''object_span'': (5, 7)}, full_subject=''阿司匹林'', full_object=''痛风'')]','test',0,'');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','青霉素','药物',0.9,'affirmed','{"section": [], "page": null, "text": "肺炎，青霉素", "text_span": [0, 6], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "青霉素", "object_span": [3, 6]}','肺炎','青霉素');
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','红霉素','药物',0.9,'affirmed','{"section": [], "page": null, "text": "肺炎，红霉素", "text_span": [0, 6], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "红霉素", "object_span": [3, 6]}','肺炎','红霉素');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','茶碱','药物',0.9,'affirmed','{"section": [], "page": null, "text": "哮喘，茶碱", "text_span": [0, 5], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "茶碱", "object_span": [3, 5]}','哮喘','茶碱');
INSERT INTO "statements" VALUES(2,'痛风','疾病','药物治疗','阿司匹林','药物',0.9,'affirmed','{"section": [], "page": null, "text": "痛风，阿司匹林", "text_span": [0, 7], "subject_text": "痛风", "subject_span": [0, 2], "object_text": "阿司匹林", "object_span": [3, 7]}','痛风','阿司匹林');
INSERT INTO "statements" VALUES(2,'阿司匹林','药物','禁忌','痛风','疾病',0.9,'affirmed','{"section": [], "page": null, "text": "阿司匹林，痛风", "text_span": [0, 7], "subject_text": "阿司匹林", "subject_span": [0, 4], "object_text": "痛风", "object_span": [5, 7]}','阿司匹林','痛风');
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
COMMIT;
PRAGMA user_version = 2;
PRAGMA application_id = 1801937508;
