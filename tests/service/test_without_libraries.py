"""In a browser the service has NumPy and a few small libraries, and nothing else."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys

absent = "scipy sklearn plotly clevercsv python_calamine pandas openpyxl streamlit starlette anyio"
sys.modules.update(dict.fromkeys(absent.split()))

from lvqviz.link.comparison import PAIRS
from lvqviz.teaching.lesson import lesson_files
from lvqviz.pages.paths import PAGES
from tests.service.tab import RefusedError, Tab

addresses = [f"{page}?" for page in PAGES] + [f"compare?pair={pair}" for pair in PAIRS]
addresses += [f"lessons?lesson={number + 1}" for number in range(len(lesson_files(None)))]
addresses += ["?dataset=digits&results=1", "?dataset=iris&features=all", "compare?sweep=&steps=9", "window?show=strip"]
for address in addresses:
    view = Tab(address).view
    assert not view["notes"] and all(view["frames"]) and 'role="alert">L' not in view["html"], address

tab = Tab("?dataset=hand&step=3")
assert tab.send("worksheet", query="seed=1") and tab.ask("part", name="exercise", fields={})
assert Tab().open("a.json", tab.export("saved")).address == tab.address
print(Tab("?start=kmeans").scene["problem"])
try:
    tab.open("a.csv", b"1,2,a\\n3,4,b")
except RefusedError as error:
    print(error)
"""


def test_every_page_answers_and_what_is_absent_says_so():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True, cwd=Path(__file__).parents[2])
    kmeans, table = printed.splitlines()
    assert "needs scikit-learn" in kmeans
    assert "opens only saved experiments" in table
