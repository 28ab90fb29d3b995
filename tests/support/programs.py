"""Programs' accounts for tests, and the manual's example."""

import re
from pathlib import Path

from tests.support.site import soup

MANUAL = Path(__file__).parents[2] / "docs" / "programs.md"


def manuals_example(folder):
    """Write the example to a file, as it is printed."""
    [code] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    (folder / "bot.py").write_text(code)
    return folder / "bot.py"


class Program:
    """A new program of this owner's, and a client that has its token."""

    def __init__(self, site, owner, name="Robo"):
        assert owner.post("/account/programs", username=name).status_code == 303
        self.name, self.token = name, soup(owner.get("/account")).select_one("#token")["value"]
        [(self.id,)] = site.sql("SELECT id FROM users WHERE name = ?", name)
        self.client = site.app.test_client()

    def call(self, method, table="", headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        path = "/api/v1/tables" + table.removeprefix("/t")
        return self.client.open(path, method=method, headers=headers, **options)

    def get(self, table="", headers=None):
        return self.call("GET", table, headers)

    def join(self, table):
        return self.call("POST", f"{table}/join")

    def move(self, table, version, move):
        return self.call("POST", f"{table}/move", json={"version": version, "move": move})
