"""The same run the plain way: `st.plotly_chart` of `lvqviz.plot`, in a fragment that reruns on a timer."""

import streamlit as st

import lvqviz

run = lvqviz.train(**lvqviz.load_experiment("v=1")._asdict())


@st.fragment(run_every=float(st.query_params.get("every", 0.02)))
def picture() -> None:
    step = st.session_state.step = (st.session_state.get("step", 0) + 1) % len(run)
    # The benchmark reads the step from the title.
    figure = lvqviz.plot(run, step).update_layout(title_text=str(step), width=690, height=530)
    st.plotly_chart(figure, key="picture")


picture()
