-- Written by commit 4460288, as was database.jsonl: the graphs of this store and of another, in Neo4j.
BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('.','a.txt','a.txt',1);
INSERT INTO "documents" VALUES('.','b.txt','b.txt',2);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('id','"31dcc832-bb0e-4549-a157-2ca7b3ca682f"');
INSERT INTO "facts" VALUES('view','{"name": "test", "min_score": 0.5, "aliases": {"支气管哮喘": "支气管哮喘", "哮喘": "支气管哮喘"}}');
INSERT INTO "facts" VALUES('files','["denied.jsonl", "graph.html", "summary.json", "triples.jsonl"]');
INSERT INTO "facts" VALUES('in_neo4j','true');
CREATE TABLE makers (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "makers" VALUES('test','{}');
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, maker TEXT NOT NULL REFERENCES makers,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, maker)
);
INSERT INTO "readings" VALUES(1,'[Statement(subject=''肺炎'', subject_type=''疾病'', predicate=''药物治疗'', object=''青霉素'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺炎，青霉素'', ''text_span'': (0, 6), ''subject_text'': ''肺炎'', ''subject_span'': (0, 2), ''object_text'': ''青霉素'', ''object_span'': (3, 6)}, full_subject=''肺炎'', full_object=''青霉素''), Statement(subject=''肺炎'', subject_type=''疾病'', predicate=''药物治疗'', object=''红霉素'', object_type=''药物'', score=0.6, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺炎，红霉素'', ''text_span'': (0, 6), ''subject_text'': ''肺炎'', ''subject_span'': (0, 2), ''object_text'': ''红霉素'', ''object_span'': (3, 6)}, full_subject=''肺炎'', full_object=''红霉素''), Statement(subject=''肺炎'', subject_type=''疾病'', predicate=''临床表现'', object=''发热'', object_type=''症状'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺炎，发热'', ''text_span'': (0, 5), ''subject_text'': ''肺炎'', ''subject_span'': (0, 2), ''object_text'': ''发热'', ''object_span'': (3, 5)}, full_subject=''肺炎'', full_object=''发热''), Statement(subject=''肺部感染'', subject_type=''疾病'', predicate=''药物治疗'', object=''青霉素'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''肺部感染，青霉素'', ''text_span'': (0, 8), ''subject_text'': ''肺部感染'', ''subject_span'': (0, 4), ''object_text'': ''青霉素'', ''object_span'': (5, 8)}, full_subject=''肺部感染'', full_object=''青霉素'')]','test',0,'');
INSERT INTO "readings" VALUES(2,'[Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''茶碱'', object_type=''药物'', score=0.9, assertion=''affirmed'', source={''section'': [], ''page'': None, ''text'': ''哮喘，茶碱'', ''text_span'': (0, 5), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''茶碱'', ''object_span'': (3, 5)}, full_subject=''哮喘'', full_object=''茶碱''), Statement(subject=''哮喘'', subject_type=''疾病'', predicate=''药物治疗'', object=''茶碱'', object_type=''药物'', score=0.9, assertion=''negated'', source={''section'': [], ''page'': None, ''text'': ''哮喘，茶碱'', ''text_span'': (0, 5), ''subject_text'': ''哮喘'', ''subject_span'': (0, 2), ''object_text'': ''茶碱'', ''object_span'': (3, 5)}, full_subject=''哮喘'', full_object=''茶碱'')]','test',0,'');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','青霉素','药物',0.9,'affirmed','{"section": [], "page": null, "text": "肺炎，青霉素", "text_span": [0, 6], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "青霉素", "object_span": [3, 6]}','肺炎','青霉素');
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','红霉素','药物',0.6,'affirmed','{"section": [], "page": null, "text": "肺炎，红霉素", "text_span": [0, 6], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "红霉素", "object_span": [3, 6]}','肺炎','红霉素');
INSERT INTO "statements" VALUES(1,'肺炎','疾病','临床表现','发热','症状',0.9,'affirmed','{"section": [], "page": null, "text": "肺炎，发热", "text_span": [0, 5], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "发热", "object_span": [3, 5]}','肺炎','发热');
INSERT INTO "statements" VALUES(1,'肺部感染','疾病','药物治疗','青霉素','药物',0.9,'affirmed','{"section": [], "page": null, "text": "肺部感染，青霉素", "text_span": [0, 8], "subject_text": "肺部感染", "subject_span": [0, 4], "object_text": "青霉素", "object_span": [5, 8]}','肺部感染','青霉素');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','茶碱','药物',0.9,'affirmed','{"section": [], "page": null, "text": "哮喘，茶碱", "text_span": [0, 5], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "茶碱", "object_span": [3, 5]}','哮喘','茶碱');
INSERT INTO "statements" VALUES(2,'哮喘','疾病','药物治疗','茶碱','药物',0.9,'negated','{"section": [], "page": null, "text": "哮喘，茶碱", "text_span": [0, 5], "subject_text": "哮喘", "subject_span": [0, 2], "object_text": "茶碱", "object_span": [3, 5]}','哮喘','茶碱');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
COMMIT;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 1;
