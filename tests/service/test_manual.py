"""The manual's examples run, and its tables agree with the code."""

import json
import re

from freecell import Autoplay, Game, Rules, Runs
from freecell.wire import limits
from service.http.metrics import COUNTERS, HISTOGRAMS
from tests.support.deployment import Deployment
from tests.support.processes import ROOT
from worker.jobs.records import Failure


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_guide_plays_a_whole_game(tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", page("docs/guide.md"), re.DOTALL)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    names = {}
    with Deployment(tmp_path, "embedded") as service:
        for example in examples:
            exec(example.replace("http://127.0.0.1:8000", service.url), names)
        slow = names["call"]("/v1/solve", deal=5, effort="best", time_limit=0.1, wait=0)
        names["http"].close()
    assert names["receipt"]["accepted"]
    assert slow["verdict"] == "solvable"


def test_every_error_code_is_listed():
    codes = re.findall(r'ProblemError\(\s*\w+,\s*"(\w+)"', page("service/http/problems.py"))
    assert len(codes) > 20
    assert [code for code in (*codes, *Failure) if f"`{code}`" not in page("docs/api.md")] == []


def test_the_limits_are_stated():
    stated = re.findall(r"^\| .* \| ([\d,]+) \w+ \|$", page("docs/api.md"), re.MULTILINE)
    assert [int(number.replace(",", "")) for number in stated] == [
        limits.MAX_BODY_BYTES,
        limits.MAX_NESTING,
        limits.MAX_VALUES,
        limits.MAX_MOVES,
        limits.MAX_MOVES_TEXT,
        limits.MAX_EARLIER,
        limits.MAX_WAIT,
        limits.MAX_TIME_LIMIT,
        limits.MAX_RESCUE_COUNT,
        limits.MAX_IDEMPOTENCY_KEY_LENGTH,
    ]


def test_every_metric_is_described(api):
    served = re.findall(r"^# TYPE freecell_(\w+)", api.get("/metrics").text, re.MULTILINE)
    assert len(served) > len(COUNTERS) + len(HISTOGRAMS)
    assert [name for name in served if f"`{name}`" not in page("docs/operations.md")] == []


def test_the_guides_rules_are_all_valid_and_leave_no_option_out():
    shown = [
        Rules(**json.loads(text)) for text in re.findall(r"`(\{.*?\})`", page("docs/guide.md"))
    ]
    for name, values in (("game", Game), ("autoplay", Autoplay), ("runs", Runs)):
        assert {getattr(rules, name) for rules in shown} == set(values)
