"""An open tab without a browser: it keeps `#table`, and applies patches as htmx does."""

import re

from tests.support.site import HTMX, soup


def shown(table):
    """A table's markup, less what a script keeps up or a token's age changes."""
    markup = re.sub(r'(name="csrf_token"[^>]*value="|data-units=.*?>)[^<"]*', r"\1", str(table))
    return re.sub(r"\s*([<>])\s*", r"\1", markup)


def difference(one, other):
    """None if two tables are equal, and else the place where they part."""
    one, other = shown(one), shown(other)
    if one == other:
        return None
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if len({*pair}) > 1), 0)
    return one[max(at - 150, 0) : at + 150], other[max(at - 150, 0) : at + 150]


class Tab:
    def __init__(self, visitor, path):
        self.visitor, self.path = visitor, path
        self.table = self.fresh()

    def fresh(self):
        return soup(self.visitor.get(self.path)).find(id="table")

    @property
    def poll_url(self):
        """None once nothing more can change for this tab."""
        poller = self.table.find(id="afterwards") or self.table
        return poller.get("hx-get")

    def poll(self):
        return self._apply(self.visitor.get(self.poll_url, headers=HTMX))

    def send(self, action, **fields):
        """Send the tab's own form for an action, however old it is."""
        form = self.table.find("form", action=f"{self.path}/{action}")
        inputs = [*form.find_all(type="hidden"), self.table.find(id="seen")]
        hidden = {field["name"]: field["value"] for field in inputs}
        return self._apply(self.visitor.post(form["action"], HTMX, **hidden | fields))

    def offers(self, action):
        return self.table.find("form", action=f"{self.path}/{action}") is not None

    def _apply(self, response):
        if response.status_code != 204:
            old, self.table = self.table, soup(response).find(id="table")
            swaps = [one.extract() for one in self.table.find_all(attrs={"hx-swap-oob": True})]
            targets = [_target(old, swap) for swap in swaps]
            for stub in self.table.find_all(attrs={"hx-preserve": True}):
                stub.replace_with(old.find(stub.name, id=stub["id"]))
            for swap, target in zip(swaps, targets, strict=True):
                _swap(swap, target)
        return response


def _target(table, swap):
    # Split as htmx does: at the last colon before any space.
    found = re.match(r"\S+:(.+)", swap["hx-swap-oob"])
    return table.select_one(found[1]) if found else table.find(id=swap["id"])


def _swap(swap, target):
    style = swap.attrs.pop("hx-swap-oob").partition(":")[0]
    if style == "outerMorph":
        target.attrs, target.string = swap.attrs, swap.string
    elif style == "afterend":
        target.insert_after(*swap.contents)
    else:
        assert style == "afterbegin"
        target.insert(0, *swap.contents)
