"""A browser tab without the browser: it keeps an address, files and answers, and calls `Service.answer`."""

import json
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode

from lvqviz.data.wording import as_text
from lvqviz.link.experiment import parameters
from lvqviz.service import Service

SERVICE = Service()  # shared, so that the tests train each run once
LACKS_FILE = 409


class RefusedError(Exception):
    pass


class Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    pieces: list[str]

    @property
    def text(self):
        return "".join(self.pieces)


class Document(HTMLParser):
    """Every element of some HTML, each with all the text within it."""

    def __init__(self, html):
        super().__init__()
        self.elements = [Element("", {}, [])]
        self._open = self.elements[:]
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.elements.append(Element(name, {key: value or "" for key, value in attributes}, []))
        if name not in ("input", "img", "br", "meta", "link"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, name):
        assert self._open.pop().name == name, self.rawdata[max(0, self.offset - 200) : self.offset + 50]

    def handle_data(self, data):
        for element in self._open:
            element.pieces.append(data)

    @property
    def text(self):
        return self.elements[0].text

    def named(self, name):
        return [element for element in self.elements if element.name == name]


def position_query(position, usual):
    """What is off, and usually off on this page, is left out."""

    def text(value):
        return "_".join(map(as_text, value)) if isinstance(value, list) else as_text(value)

    def is_off(value):
        return value is False or not text(value)

    kept = {name: value for name, value in position.items() if not (is_off(value) and is_off(usual.get(name)))}
    return urlencode({name: text(value) for name, value in kept.items()})


class Tab:
    def __init__(self, address="?", service=SERVICE):
        self.service = service
        self.files, self.contents, self.answers, self.visited = {}, {}, {}, {}
        self.visit(address)

    def send(self, request, /, **message):
        """The answer's bytes. Like a browser, it sends a file again if the service lacks it."""

        def reply():
            return self.service.answer(request, json.dumps({"files": [*self.files.values()], **message}).encode())

        if (answer := reply()).status == LACKS_FILE:
            file = json.loads(answer.body)["file"]
            self._store(file["name"], self.contents[file["key"]])
            answer = reply()
        return _accepted(answer)

    def ask(self, request, /, **message):
        return json.loads(self.send(request, **{"address": self.address, **message}))

    def visit(self, address, action=None):
        page = address.partition("?")[0]
        lists = (self.visited.get(name, {}) for name in dict.fromkeys((page, "")))
        recent = [address for visited in lists for address in reversed(visited.values())] if action else []
        message = {"action": action, "recent": recent, "answers": self.answers.get(page, {}), "with_settings": True}
        self.view = view = json.loads(self.send("page", address=address, **message))
        self.address = f"{view['page']}?{view['query']}&{position_query(view['position'], view['usual'])}"
        if view["answers"] is not None:
            self.answers[page] = view["answers"]
        subjects = self.visited.setdefault(view["page"], {})
        subjects.pop(view["subject"], None)
        subjects[view["subject"]] = self.address
        return self

    def act(self, kind, /, **fields):
        return self.visit(self.address, {"kind": kind, **fields})

    def set(self, **values):
        for name, value in values.items():
            self.act("set", name=name, value=as_text(value))
        return self

    def submit(self, form, /, **fields):
        return self.act("submit", name=form, fields=fields)

    def drag(self, index, to):
        return self.act("drag", index=index, to=to, pixel=0.01)

    def stroke(self, *points):
        return self.act("stroke", points=points, pixel=0.01)

    def open(self, name, content):
        known = set(self.files)
        file = self._store(name, content)
        return self.act("open", file=file, is_new=file["key"] not in known)

    def follow(self, text):
        """Clicks the first link that holds `text`, which takes along the parts of the position that it names."""
        link = next(link for link in self.html.named("a") if text in link.text).attributes
        taken = {name: self.position[name] for name in link.get("data-takes", "").split()}
        return self.visit(f"{link['href'].removeprefix('./')}&{position_query(taken, {})}")

    def export(self, kind):
        return self.send("export", address=self.address, kind=kind)

    def options(self, setting):
        """The texts of a setting's menu."""
        menus = Document(self.view["settings_html"]).named("select")
        return next(menu.pieces for menu in menus if menu.attributes["data-set"] == setting)

    @property
    def link(self):
        return parameters(self.address)

    @property
    def position(self):
        return self.view["position"]

    @property
    def html(self):
        return Document(self.view["html"])

    @property
    def scene(self):
        return self.view["scenes"][0]

    @property
    def frame(self):
        return self.view["frames"][0]

    @property
    def prototypes(self):
        return self.frame["shapes"]["prototypes"]

    def _store(self, name, content):
        file = json.loads(_accepted(self.service.answer("file", json.dumps(name).encode() + b"\n" + content)))
        self.files[file["key"]], self.contents[file["key"]] = file, content
        return file


def _accepted(reply):
    if reply.status != 200:
        assert reply.status == 400
        raise RefusedError(json.loads(reply.body)["error"])
    return reply.body
