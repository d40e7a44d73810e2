-- The store that kgbuild 0.2.0 (commit 4460288) wrote for the model-written files beside this one:
--   kgbuild run corpus --aliases aliases.csv --min-score 0.6 --to csv
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1801937508;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
INSERT INTO "documents" VALUES('../corpus','肺炎.txt','肺炎.txt',1);
INSERT INTO "documents" VALUES('../corpus','表.csv','表.csv#x',2);
INSERT INTO "documents" VALUES('../corpus','表.csv','表.csv#y',3);
INSERT INTO "documents" VALUES('../corpus','呼吸/哮喘.md','呼吸/哮喘.md',4);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('id','"50b76bec-5299-43c8-a2fc-88ec55e02636"');
INSERT INTO "facts" VALUES('last_run','{"documents": {"inferred": 4, "reused": 0, "removed": 0, "failed": 0}, "failures": [], "unsupported": 0, "unsupported_suffixes": {}}');
INSERT INTO "facts" VALUES('unfinished','false');
INSERT INTO "facts" VALUES('view','{"name": "corpus", "min_score": 0.6, "aliases": {"支气管哮喘": "支气管哮喘", "哮喘": "支气管哮喘"}}');
INSERT INTO "facts" VALUES('files','["denied.jsonl", "edges.csv", "graph.html", "nodes.csv", "summary.json", "triples.jsonl"]');
CREATE TABLE makers (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO "makers" VALUES('06cd432a796e29fcd9588921c8d072fa8f4280ecaa9c1fc10f4215278a472b4d','{"model_name": "medical", "kgbuild": "0.2.0", "model": "d13aaad6073871bbe563d0f4971e3e8539ed6b25982f06f97305dc4d146a81fa", "segmenter": "char", "passage_chars": 300, "min_entity_score": 0.2, "max_pairs": 4000, "cues": "ccd87b76b5eecf25b30054663c7471ba5c58309beef88e7bd7e45a0be4aa91a5", "headings": "2718fff9c46d0114e1cdfae6b7e868d34707d678b1b9363f5607f3b168c18796"}');
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, maker TEXT NOT NULL REFERENCES makers,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, maker)
);
INSERT INTO "readings" VALUES(1,'f8e00c5e1ac94459e11eeace33535bd104a44c1f121e34780b3d61553a56840b','06cd432a796e29fcd9588921c8d072fa8f4280ecaa9c1fc10f4215278a472b4d',0,'肺炎可用阿莫西林治疗。
肺炎不推荐使用利巴韦林。
');
INSERT INTO "readings" VALUES(2,'65f79e273efc1e422ff55206f8ecd92abdeccef108e638b3bef3928b6b1f92c9','06cd432a796e29fcd9588921c8d072fa8f4280ecaa9c1fc10f4215278a472b4d',0,'类风湿关节炎（RA）很常见。RA可用甲氨蝶呤治疗。');
INSERT INTO "readings" VALUES(3,'70a225f2154b5526f1acc5228c5ee85738eb22965ca50f9d340462cf1200630a','06cd432a796e29fcd9588921c8d072fa8f4280ecaa9c1fc10f4215278a472b4d',0,'肺炎不推荐使用阿莫西林。');
INSERT INTO "readings" VALUES(4,'d3c61ecba3b35f267f80cc0bc2238146ff9df6a6ad7bff66851c1ab613221b6f','06cd432a796e29fcd9588921c8d072fa8f4280ecaa9c1fc10f4215278a472b4d',0,'# 支气管哮喘

哮喘可用沙丁胺醇治疗。

支气管哮喘常表现为喘息和咳嗽。
');
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','阿莫西林','药物',0.9665,'affirmed','{"section": [], "page": null, "text": "肺炎可用阿莫西林治疗。", "text_span": [0, 11], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "阿莫西林", "object_span": [4, 8]}','肺炎','阿莫西林');
INSERT INTO "statements" VALUES(1,'肺炎','疾病','药物治疗','利巴韦林','药物',0.9107,'negated','{"section": [], "page": null, "text": "肺炎不推荐使用利巴韦林。", "text_span": [12, 24], "subject_text": "肺炎", "subject_span": [12, 14], "object_text": "利巴韦林", "object_span": [19, 23]}','肺炎','利巴韦林');
INSERT INTO "statements" VALUES(2,'类风湿关节炎','疾病','同义词','RA','疾病',0.5773,'affirmed','{"section": [], "page": null, "text": "类风湿关节炎（RA）很常见。", "text_span": [0, 14], "subject_text": "类风湿关节炎", "subject_span": [0, 6], "object_text": "RA", "object_span": [7, 9]}','类风湿关节炎','类风湿关节炎');
INSERT INTO "statements" VALUES(2,'类风湿关节炎','疾病','药物治疗','甲氨蝶呤','药物',0.5986,'affirmed','{"section": [], "page": null, "text": "类风湿关节炎（RA）很常见。RA可用甲氨蝶呤治疗。", "text_span": [0, 25], "subject_text": "类风湿关节炎", "subject_span": [0, 6], "object_text": "甲氨蝶呤", "object_span": [18, 22]}','类风湿关节炎','甲氨蝶呤');
INSERT INTO "statements" VALUES(2,'RA','疾病','药物治疗','甲氨蝶呤','药物',0.7043,'affirmed','{"section": [], "page": null, "text": "RA可用甲氨蝶呤治疗。", "text_span": [14, 25], "subject_text": "RA", "subject_span": [14, 16], "object_text": "甲氨蝶呤", "object_span": [18, 22]}','类风湿关节炎','甲氨蝶呤');
INSERT INTO "statements" VALUES(3,'肺炎','疾病','药物治疗','阿莫西林','药物',0.9435,'negated','{"section": [], "page": null, "text": "肺炎不推荐使用阿莫西林。", "text_span": [0, 12], "subject_text": "肺炎", "subject_span": [0, 2], "object_text": "阿莫西林", "object_span": [7, 11]}','肺炎','阿莫西林');
INSERT INTO "statements" VALUES(4,'支气管哮喘','疾病','药物治疗','沙丁胺醇','药物',0.8201,'affirmed','{"section": ["支气管哮喘"], "page": null, "text": "哮喘可用沙丁胺醇治疗。", "text_span": [9, 20], "subject_text": "支气管哮喘", "subject_span": [2, 7], "object_text": "沙丁胺醇", "object_span": [13, 17]}','支气管哮喘','沙丁胺醇');
INSERT INTO "statements" VALUES(4,'哮喘','疾病','药物治疗','沙丁胺醇','药物',0.5241,'affirmed','{"section": ["支气管哮喘"], "page": null, "text": "哮喘可用沙丁胺醇治疗。", "text_span": [9, 20], "subject_text": "哮喘", "subject_span": [9, 11], "object_text": "沙丁胺醇", "object_span": [13, 17]}','哮喘','沙丁胺醇');
INSERT INTO "statements" VALUES(4,'支气管哮喘','疾病','临床表现','喘息','症状',0.9459,'affirmed','{"section": ["支气管哮喘"], "page": null, "text": "支气管哮喘常表现为喘息和咳嗽。", "text_span": [22, 37], "subject_text": "支气管哮喘", "subject_span": [22, 27], "object_text": "喘息", "object_span": [31, 33]}','支气管哮喘','喘息');
INSERT INTO "statements" VALUES(4,'支气管哮喘','疾病','临床表现','咳嗽','症状',0.9428,'affirmed','{"section": ["支气管哮喘"], "page": null, "text": "支气管哮喘常表现为喘息和咳嗽。", "text_span": [22, 37], "subject_text": "支气管哮喘", "subject_span": [22, 27], "object_text": "咳嗽", "object_span": [34, 36]}','支气管哮喘','咳嗽');
CREATE INDEX documents_by_reading ON documents (reading);
CREATE INDEX statements_by_reading ON statements (reading);
COMMIT;
