from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.visitor import Visitor
from tests.serving import Served


def test_a_replaced_widget_that_the_browser_still_reports_changes_nothing():
    def report(alpha):
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=first_slider).double_array_value.data.append(alpha)
        return [(change["name"], change["value"]) for change in visitor.rerun(message, "alpha=0.3")]

    with Served() as app:
        visitor = Visitor(app.port, "alpha=0.1")
        first_slider = visitor.sliders["Learning rate α"]
        assert report(0.1) == []
        assert visitor.sliders["Learning rate α"] != first_slider
        assert report(0.1) == []
        assert report(0.7) == [("alpha", "0.7")]  # The user moved it just before it went.
        visitor.close()
