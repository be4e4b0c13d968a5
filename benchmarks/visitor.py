"""A simulated visitor, who speaks to the server as a browser does: a Streamlit session, and the posts of a player."""

import http.client
import json
import time
from contextlib import ExitStack
from http import HTTPStatus

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from lvqviz.link.experiment import parameters


class Visitor:
    def __init__(self, port: int, link: str) -> None:
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._open = ExitStack()
        self._socket = self._open.enter_context(
            connect(f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], proxy=None, open_timeout=60)
        )
        self.sliders: dict[str, str] = {}
        self.files: list[dict[str, object]] = []
        self._component = ""
        self.rerun(BackMsg(), link)
        self.query = link
        self._show()

    def close(self) -> None:
        self._open.close()
        self._http.close()

    def send(self, name: str, /, **message: object) -> None:
        """Asks on a new connection, since the server closes an idle one, and does not wait for the answer."""
        self._http.close()
        self._request(name, message)

    def _request(self, name: str, message: dict[str, object]) -> None:
        body = message.get("upload") or json.dumps({"address": f"?{self.query}", "files": self.files, **message})
        self._http.request("POST", f"/lvq/api/{name}", body)

    def post(self, name: str, /, **message: object):
        try:
            self._request(name, message)
            response = self._http.getresponse()
        except ConnectionError:
            self.send(name, **message)
            response = self._http.getresponse()
        content = response.read()
        if response.status == HTTPStatus.CONFLICT:  # The server has dropped the file, so a browser sends it again.
            self.post("file", upload=self._upload)
            return self.post(name, **message)
        if response.status != 200:
            raise RuntimeError(f"{name}: {response.status} {content[:200]!r}")
        return content if name == "export" else json.loads(content)

    def open(self, name: str, content: bytes) -> None:
        self._upload = json.dumps(name).encode() + b"\n" + content
        self.files = [self.post("file", upload=self._upload)]
        self._show(action={"kind": "open", "file": self.files[0], "is_new": True})
        self._report()

    def set(self, name: str, value: str) -> None:
        """With a table's preview open."""
        self._show(address=f"?{self.query}&preview=1", action={"kind": "set", "name": name, "value": value})
        self._report()

    def _report(self) -> None:
        """Tells the sidebar what is shown, so that it offers the file's columns."""
        message, shown = BackMsg(), {"address": f"?{self.query}", "files": self.files}
        message.rerun_script.widget_states.widgets.add(id=self._component, json_value=json.dumps(shown))
        self.rerun(message, self.query)

    def change_alpha(self, alpha: float, step: int) -> float:
        """The seconds from the slider's release to having the page and its Frame."""
        began, message = time.perf_counter(), BackMsg()
        widget = message.rerun_script.widget_states.widgets.add(id=self.sliders["Learning rate α"])
        widget.double_array_value.data.append(alpha)
        change = self.rerun(message, self.query)[-1]
        self.query += f"&step={step}"
        self._show(action={"kind": "set", "name": change["name"], "value": change["value"]})
        seconds = time.perf_counter() - began
        if float(parameters(self.query)["alpha"]) != alpha:
            raise RuntimeError("The change did not arrive.")
        self.rerun(message, self.query)  # a browser's report of its new address costs one more run
        return seconds

    def _show(self, **message: object) -> None:
        view = self.post("page", **message)
        self.query, self.scene = view["query"], view["scenes"][0]

    def rerun(self, message: BackMsg, query: str) -> list[dict[str, str]]:
        """Returns the changes that the sidebar hands back."""
        message.rerun_script.query_string = query
        self._socket.send(message.SerializeToString())
        changes = []
        while not (answer := ForwardMsg.FromString(self._socket.recv(120))).HasField("script_finished"):
            element = answer.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("slider"):
                self.sliders[element.slider.label] = element.slider.id
            if element.HasField("component_instance"):
                self._component = element.component_instance.id
                changes = json.loads(element.component_instance.json_args)["data"]["changes"]
        return changes
