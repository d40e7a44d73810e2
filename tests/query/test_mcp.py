import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.helpers import fill_store, statement


def test_the_sdks_client_gets_small_cited_replies_and_the_store_is_untouched(workspace):
    async def talk():
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "kgbuild", "mcp"], env=dict(os.environ), cwd=workspace.folder
        )
        async with Client(command) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    calls = [
        ("entity", {"name": "痛风"}),
        ("ask", {"question": "痛风急性期用什么药？", "limit": 1}),
        ("warnings", {"drugs": ["氢氯噻嗪片"], "patient": ["痛风"]}),
        ("warnings", {"drugs": ["秋水仙碱"], "patient": ["痛风"]}),
        ("entity", {"name": "痛疯"}),
    ]
    many = [statement("痛风", "药物治疗", f"第{number}种") for number in range(500)]
    first = statement("痛风", "药物治疗", "秋水仙碱", score=0.99, when="急性期")
    fill_store({"a.md": [first, *many, statement("氢氯噻嗪", "禁忌", "痛风", types=("药物", "疾病"))]})
    before = Path("kg/kgbuild.sqlite").read_bytes()
    tools, (*results, refused) = asyncio.run(talk())
    entity, answer, warned, unwarned = (json.loads(result.content[0].text) for result in results)

    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(
        ["entity", "ask", "warnings"], True
    )
    assert (len(entity["facts"]), entity["omitted"]) == (4, 498)
    assert answer["facts"] == [
        {
            "subject": "痛风",
            "predicate": "药物治疗",
            "object": "秋水仙碱",
            "conditional": True,
            "qualifiers": [{"when": ["急性期"]}],
            "evidence": [{"text": "痛风，秋水仙碱，急性期", "doc": "a.md"}],
        }
    ]
    assert warned["warnings"][0]["via"] == ["氢氯噻嗪片", "氢氯噻嗪", "痛风"]
    assert (unwarned["warnings"], "proves nothing" in unwarned["note"]) == ([], True)
    assert (refused.is_error, "The graph has no '痛疯'" in refused.content[0].text) == (True, True)
    assert Path("kg/kgbuild.sqlite").read_bytes() == before


def test_without_the_sdk_or_a_store_the_command_says_what_to_do(workspace, monkeypatch):
    assert workspace("mcp").failed_with("no kgbuild store")
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert workspace("mcp").failed_with("pip install '.[mcp]'")
