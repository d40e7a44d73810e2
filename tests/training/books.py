import json

AUTHORS, BOOKS = ["甲乙", "丙丁", "戊己", "庚辛"], ["春秋", "山水", "风雨", "日月", "天地"]


def record(author, book):
    triple = {"subject": author, "predicate": "写作", "object": {"@value": book}}
    return json.dumps({"text": f"{author}写了{book}。", "spo_list": [triple]}, ensure_ascii=False)
