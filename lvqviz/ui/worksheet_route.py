"""GET lvq/worksheet?variant=&seed=&key=: a page of its own, so that it prints without the app around it."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from lvqviz.experiment.kinds import Switch
from lvqviz.experiment.probe import PROBED
from lvqviz.lessons.scenes import COUNTER
from lvqviz.lessons.worksheet import worksheet


def worksheet_page(request: Request) -> Response:
    given = {"variant": "lvq3", "seed": "1", "key": "0", **request.query_params}
    try:
        variant, seed, key = PROBED.read(given["variant"]), COUNTER.read(given["seed"]), Switch().read(given["key"])
    except ValueError as wanted:
        return PlainTextResponse(f"A worksheet takes variant, seed and key, and one of them is not {wanted}.", 400)
    return HTMLResponse(worksheet(variant, seed, key))
