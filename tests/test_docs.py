import doctest
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest
from support import PUBLIC_MODULES

from stud8 import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_every_example_runs_and_prints_what_it_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_no_python_example_escapes_the_tests():
    assert [page.name for page in PAGES if blocks(page, "py(?:thon)?")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    def leads_somewhere(file, heading):
        target = page.parent / (file or page.name)
        return target.exists() and (not heading or heading in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)]*)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", PAGES[0].read_text("utf-8"), re.M)
    assert f"\n{command}\n" in (ROOT / ".ci/run").read_text()


def reference_table(heading):
    section = (ROOT / "docs/reference.md").read_text("utf-8").split(f"## {heading}\n")[1]
    rows = re.findall(r"^\| (.*) \|$", section.split("\n## ")[0], re.M)
    return [row.split(" | ") for row in rows[2:]]


def test_the_reference_lists_exactly_the_public_names():
    listed = defaultdict(set)
    for module, names, _ in reference_table("What is public"):
        listed[module.strip("`")] |= set(re.findall(r"\w+", names))
    listed["stud8"] |= {"bots", "history", "review", "rl", "strategy"}
    assert listed == {module: set(import_module(module).__all__) for module in PUBLIC_MODULES}


def test_the_reference_states_every_limit_in_order():
    as_python = str.maketrans({"^": "**", "×": "*", ",": ""})
    stated = [eval(limit.translate(as_python)) for _, limit in reference_table("Limits")]
    assert stated == [value for name, value in vars(limits).items() if name.isupper()]
