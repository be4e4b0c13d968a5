"""One tab on the real app, driven as a user would. Every wait is for a condition."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# Streamlit probes for its base path when a sub-page is opened directly; a 400 is one of our own refusals.
HARMLESS = re.compile(r"404.*/_stcore/(health|host-config)|400.*/lvq/api/")


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._log)
        page.on("request", lambda request: self.requests.append(request.url))
        self.root = page.get_by_test_id("lvq-stage")
        self.sentence = page.locator(".lvq-sentence")
        self.notices = page.locator(".lvq-notices")
        self.sidebar = page.get_by_test_id("stSidebar")

    def _log(self, message):
        text = f"{message.text} {message.location.get('url')}"
        if message.type == "error" and not HARMLESS.search(text):
            self.errors.append(text)

    def go(self, path="/"):
        self.page.goto(path if "://" in path else self.url + path)
        self.page.locator("[data-testid=lvq-stage][data-step], [data-testid=lvq-sweep]").wait_for(timeout=60_000)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def at_step(self, step):
        expect(self.root).to_have_attribute("data-step", str(step))

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    def until(self, expression, argument=None):
        self.page.wait_for_function(expression, arg=argument)

    def past_step(self, step):
        self.until("step => document.querySelector('[data-testid=lvq-stage]').dataset.step > step", step)

    def frames_later(self, count=30):
        """For showing that something does not happen."""
        self.page.evaluate("async n => { while (n--) await new Promise(requestAnimationFrame) }", count)

    def says(self, text):
        expect(self.sentence.first).to_contain_text(text)

    def link_has(self, **wanted):
        """Waits for these parameters, and returns them all. None waits for one to go; ... for any value."""
        self.until(
            """wanted => Object.entries(wanted).every(([name, value]) => {
                const found = new URLSearchParams(location.search).get(name);
                return value === true ? found !== null : found === value;
            })""",
            {name: True if value is ... else value if value is None else str(value) for name, value in wanted.items()},
        )
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def visit(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.locator(f".lvq-{'lesson' if title == 'Lessons' else title.lower()}[data-step]").wait_for()

    def choose(self, label, option):
        """In one of Streamlit's select boxes."""
        box = self.page.get_by_test_id("stSelectbox").filter(has=self.page.get_by_label(label)).locator("visible=true")
        box.first.get_by_role("combobox").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def variant(self, title):
        self.sidebar.get_by_text(title, exact=True).click()

    def nudge(self, label, key="ArrowRight"):
        """Moves one of Streamlit's sliders by a notch."""
        self.page.get_by_role("slider", name=label).first.press(key)

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def open_uploader(self):
        self.sidebar.get_by_text("Open a file").click()

    def download(self, item):
        if not self.page.locator(".lvq-menu").is_visible():
            self.press("Share")
        with self.page.expect_download(timeout=120_000) as started:
            self.page.get_by_role("button", name=re.compile(f"^{item}")).click()
        return started.value.path().read_bytes()

    def trace(self, name, side=0):
        """The points that Plotly holds for a layer."""
        self.page.locator("[data-testid=lvq-stage][data-step]").wait_for()
        return self.page.evaluate(
            """([name, side]) => {
                const trace = document.querySelectorAll('.lvq-plot')[side].data.find(it => it.name === name);
                return trace ? trace.x.map((x, i) => [x, trace.y[i]]).filter(([x]) => x !== null) : [];
            }""",
            [name, side],
        )

    def points(self, symbol):
        """The data points that are drawn with one of Plotly's symbols."""
        symbols = self.page.evaluate(
            "document.querySelector('.lvq-plot').data.find(it => it.name === 'points').marker.symbol"
        )
        return [point for point, own in zip(self.trace("points"), symbols, strict=True) if re.fullmatch(symbol, own)]

    def at_rest(self):
        """Waits until Plotly has taken the picture over from the sketch."""
        expect(self.page.locator(".lvq-sketched")).to_have_count(0)

    def view(self, side=0):
        script = """side => {
            const { xaxis, yaxis } = document.querySelectorAll('.lvq-plot')[side].layout;
            return [...xaxis.range, ...yaxis.range];
        }"""
        return self.page.evaluate(script, side)

    def pixel(self, x, y):
        (left, right, bottom, top), box = self.view(), self.page.locator(".lvq-area").first.bounding_box()
        return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * (top - y) / (
            top - bottom
        )

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end, release=True):
        target = self.pixel(*end)
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=8)
        if release:
            self.page.mouse.up()

    def marks(self, kind):
        return self.page.locator(f".lvq-area [data-mark={kind}]")
