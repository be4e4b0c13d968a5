"""A simulated visitor, who speaks to the server as a browser does: a Streamlit session, and the posts of a player."""

import http.client
import json
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from lvqviz.experiment.experiment import parameters


class Visitor:
    def __init__(self, port: int, link: str) -> None:
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._socket = connect(
            f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], proxy=None, open_timeout=60
        )
        self._link = link
        self._sliders: dict[str, str] = {}
        self.query = self._rerun(BackMsg())
        self.scene = self.post("scene")

    def close(self) -> None:
        self._socket.close()
        self._http.close()

    def post(self, name: str, **message: object):
        body = json.dumps({"query": self.query, **message})
        try:
            self._http.request("POST", f"/lvq/api/{name}", body)
            response = self._http.getresponse()
        except ConnectionError:  # the server closes an idle connection; a browser opens another
            self._http.close()
            self._http.request("POST", f"/lvq/api/{name}", body)
            response = self._http.getresponse()
        content = response.read()
        if response.status != 200:
            raise RuntimeError(f"{name}: {response.status} {content[:200]!r}")
        return content if name == "export" else json.loads(content)

    def change_alpha(self, alpha: float, step: int) -> float:
        """The seconds from the slider's release to having the Frame to draw."""
        began, message = time.perf_counter(), BackMsg()
        widget = message.rerun_script.widget_states.widgets.add(id=self._sliders["Learning rate α"])
        widget.double_array_value.data.append(alpha)
        self.query = self._rerun(message)
        self.scene = self.post("scene")
        self.post("frames", steps=[min(step, self.scene["history"]["length"])], steady=True)
        if float(parameters(self.scene["query"])["alpha"]) != alpha:
            raise RuntimeError("The change did not arrive.")
        return time.perf_counter() - began

    def _rerun(self, message: BackMsg) -> str:
        message.rerun_script.query_string = self._link
        self._socket.send(message.SerializeToString())
        query = ""
        while not (answer := ForwardMsg.FromString(self._socket.recv(120))).HasField("script_finished"):
            element = answer.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("slider"):
                self._sliders[element.slider.label] = element.slider.id
            if element.HasField("bidi_component"):
                query = json.loads(element.bidi_component.json)["sides"][0]
        return query
