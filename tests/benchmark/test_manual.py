import re
import shlex

import pytest

from biogasbench.tasks.suites.loading import load_tasks
from tests.support.command import ROOT, biogasbench

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def test_the_offline_commands_of_the_readme_work(tmp_path):
    [block] = [block for block in blocks("README.md", "sh") if "builtin/" in block]
    printed = "".join(biogasbench(*shlex.split(line)[1:], cwd=tmp_path).stdout for line in block.splitlines())
    assert "gas space: 120 m³" in printed and "harness check" in printed
    assert (tmp_path / "runs/site/index.html").is_file()


def test_the_manuals_plant_makes_twelve_tasks(tmp_path):
    (tmp_path / "farm.yaml").write_text(blocks("docs/tasks.md", "yaml")[0], encoding="utf-8")
    assert len(load_tasks(tmp_path)) == 12


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], path
