"""The README's first example is correct, and the links in the docs have targets."""

import json
import re

import pytest

from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def part_of(shown, answer):
    """`answer` with only the fields that the README's shortened example, `shown`, has."""
    if isinstance(shown, dict):
        return {name: part_of(value, answer[name]) for name, value in shown.items()}
    return answer


def anchors(page):
    """The anchors that GitHub makes from the page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_first_request_gets_the_answer_shown(api):
    readme = PAGES[0].read_text(encoding="utf-8")
    path, body = re.search(r"curl http://[\d.:]+(\S+).*?-d '(.*?)'", readme, re.DOTALL).groups()
    shown = json.loads(re.search(r"```json\n(.*?)```", readme, re.DOTALL)[1])
    assert part_of(shown, api.post(path, json=json.loads(body)).json) == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
