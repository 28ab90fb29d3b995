"""An open tab without a browser: it keeps `#table`, and applies patches as htmx does."""

import re

from lxml import html

from tests.support.site import HTMX

# Of the selectors that swaps use, as paths.
_PLACES = {
    "#log": "//*[@id='log']",
    "#log > :first-child > :first-child": "//*[@id='log']/*[1]/*[1]",
}


def table_in(response):
    return html.document_fromstring(response.text).get_element_by_id("table")


def shown(table):
    """A table's markup, less what a script keeps up or a token's age changes."""
    markup = html.tostring(table, encoding="unicode", with_tail=False)
    markup = re.sub(r'(name="csrf_token" value="|data-units=.*?>)[^<"]*', r"\1", markup)
    return " ".join(markup.split()).replace("> ", ">").replace(" <", "<")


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
        return table_in(self.visitor.get(self.path))

    def element(self, name):
        return self.table.get_element_by_id(name)

    @property
    def poll_url(self):
        """None once nothing more can change for this tab."""
        return self.table.get_element_by_id("afterwards", self.table).get("hx-get")

    def poll(self):
        return self._apply(self.visitor.get(self.poll_url, headers=HTMX))

    def form(self, action):
        return self.table.find(f".//form[@action='{self.path}/{action}']")

    def send(self, action, **fields):
        """Send the tab's own form for an action, however old it is."""
        inputs = [*self.form(action).findall("input[@type='hidden']"), self.element("seen")]
        hidden = {field.name: field.value for field in inputs}
        return self._apply(self.visitor.post(f"{self.path}/{action}", HTMX, **hidden | fields))

    def _apply(self, response):
        if response.status_code != 204:
            old, self.table = self.table, table_in(response)
            swaps = self.table.findall(".//*[@hx-swap-oob]")
            targets = [_target(old, swap) for swap in swaps]
            for swap, target in zip(swaps, targets, strict=True):
                swap.drop_tree()
                _swap(swap, target)
            for stub in self.table.findall(".//*[@hx-preserve]"):
                kept = old.find(f".//{stub.tag}[@id='{stub.get('id')}']")
                kept.tail = stub.tail
                stub.getparent().replace(stub, kept)
        return response


def _target(table, swap):
    # Split as htmx does: at the last colon before any space.
    found = re.match(r"\S+:(.+)", swap.get("hx-swap-oob"))
    return table.xpath(_PLACES[found[1]])[0] if found else table.get_element_by_id(swap.get("id"))


def _swap(swap, target):
    style = swap.attrib.pop("hx-swap-oob").partition(":")[0]
    if style == "outerMorph":
        target.attrib.update(swap.attrib)
        target.text, target[:] = swap.text, list(swap)
    else:
        parent, at = {"afterend": (target.getparent(), 1), "afterbegin": (target, 0)}[style]
        parent[at:at] = list(swap)
