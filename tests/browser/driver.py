"""One tab on the real app, driven as a user would. It reads what is drawn, and every wait is for a condition."""

import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

# Streamlit probes for its base path when a sub-page is opened directly, and the page of `leave` has no icon. A 400 is
# one of our own refusals, and a 409 asks the browser for a file.
HARMLESS = re.compile(r"404.*/(_stcore/(health|host-config)|favicon.ico)|40[09].*/lvq/api/")
DISCONNECTED = re.compile("net::|WebSocket|Client Error|not responding")
READER = Path(__file__).with_name("reader.js")


class Tab:
    """`frame` is the part of the page that holds the app. It is the whole page unless a test puts it in an iframe."""

    def __init__(self, page, url):
        self.page, self.frame, self.url = page, page.main_frame, url
        self.errors, self.requests = [], []
        page.set_default_timeout(30_000)
        page.add_init_script(path=READER)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._log)
        page.on("request", lambda request: self.requests.append(request.url))

    def _log(self, message):
        text = f"{message.text} {message.location.get('url')}"
        if message.type == "error" and not HARMLESS.search(text):
            self.errors.append(text)

    root = property(lambda self: self.frame.locator(".lvq"))
    sentence = property(lambda self: self.frame.locator(".lvq-sentence"))
    notices = property(lambda self: self.frame.locator(".lvq-notices"))
    alert = property(lambda self: self.frame.locator(".lvq-errors"))
    sidebar = property(lambda self: self.frame.locator("[data-testid=stSidebar], #site-settings"))

    # Waiting

    def settled(self):
        """Waits until nothing is on its way: the page, its Frame, the address bar and the sidebar are all current."""
        self.frame.wait_for_function("document.querySelector('.lvq[aria-busy=false]') !== null", timeout=90_000)
        if late := self.frame.evaluate("reader.settle()"):
            raise AssertionError(f"The page did not settle: {late}.")
        return self

    def until(self, expression, argument=None):
        self.frame.wait_for_function(expression, arg=argument)

    def at_step(self, step):
        """Waits until this step is drawn. Plotly draws in the animation frame after it is asked to."""
        expect(self.root).to_have_attribute("data-step", str(step))
        self.frames_later(2)

    def past_step(self, step):
        self.until("step => document.querySelector('.lvq').dataset.step > step", step)

    def frames_later(self, count=30):
        """For showing that something does not happen."""
        self.frame.evaluate("count => reader.frames(count)", count)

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
        return dict(parse_qsl(urlsplit(self.href).query, keep_blank_values=True))

    # Acting

    def go(self, path="/"):
        self.page.goto(path if "://" in path else self.url + path)
        return self.settled()

    def jump(self, path):
        """As `go`, but as a link within the app would do it, which takes a fraction of the time."""
        self.frame.evaluate(
            "url => { history.pushState(null, '', url); dispatchEvent(new PopStateEvent('popstate')) }", self.url + path
        )
        return self.settled()

    def leave(self):
        """Goes to a plain page of the same origin, where the app does not run."""
        if self.page.url != (plain := f"{self.url}/_stcore/health"):
            self.page.goto(plain)

    def go_afresh(self, path="/", as_stranger=False):
        """As in a new tab, or with `as_stranger` in another browser. It is quicker, since the scripts stay compiled."""
        self.leave()
        self.page.evaluate("sessionStorage.clear()")
        if as_stranger:
            self.page.evaluate("localStorage.clear(); indexedDB.deleteDatabase('lvqviz files'); null")
            self.page.context.clear_cookies(name=re.compile("^lvqviz"))
        return self.go(path)

    def reload(self):
        self.page.reload()
        return self.settled()

    def back(self):
        """The browser's Back. The transport's is `press("Back")`."""
        self.page.go_back()
        return self.settled()

    def forward(self):
        self.page.go_forward()
        return self.settled()

    def restart(self, server, meanwhile=lambda: None):
        shell = self.frame.get_by_test_id("stApp")
        server.stop()
        expect(shell).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        meanwhile()
        server.start()
        expect(shell).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        self.settled()
        self.forget_connection_errors()

    def forget_connection_errors(self):
        self.errors[:] = [error for error in self.errors if not DISCONNECTED.search(error)]

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.frame.get_by_role("link", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def type_exercise(self):
        """The dialog has a button of its own beside an exercise, and is otherwise in the Edit menu."""
        self.press("Type") if self.settled().button("Type").count() else self.pick("Edit", "Type an exercise")

    def open_menu(self, title):
        if not self.frame.get_by_role("group", name=f"{title} menu").is_visible():
            self.press(title)

    def pick(self, menu, item):
        self.open_menu(menu)
        self.press(item)
        self.settled()

    def visit(self, title):
        """Goes to a page by the navigation bar."""
        self.link(title).click()
        self.frame.locator(f".lvq-page.lvq-{'lesson' if title == 'Lessons' else title.lower()}").wait_for()
        self.settled()

    def choose(self, label, option):
        """In one of our own menus, or in one of Streamlit's select boxes."""
        box = self.frame.get_by_role("combobox", name=label).first
        if box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(label=option)
        else:
            # The list closes if the sidebar scrolls, as it does while a group unfolds.
            self.until("!document.getAnimations().some(it => it.effect.target.matches('details'))")
            box.scroll_into_view_if_needed()
            self.frames_later(3)
            box.click()
            self.page.keyboard.press("Control+a")
            self.page.keyboard.type(option)
            self.frame.get_by_role("option", name=option, exact=True).click()
        self.settled()

    def variant(self, title):
        self.sidebar.get_by_text(title, exact=True).click()
        self.settled()

    def nudge(self, label, key="ArrowRight"):
        """Moves a slider by a notch."""
        self.frame.get_by_role("slider", name=label).first.press(key)

    def open_group(self, title):
        """One of the sidebar's folded groups."""
        summary = self.sidebar.locator("summary").filter(has_text=title)
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()
            self.settled()

    def upload(self, name, content):
        self.open_group("Open a file")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.frame.locator("input[type=file]").first.set_input_files(file)
        self.settled()

    def download(self, item, menu="Share"):
        """The file that a button saves. With no `menu`, the button is on the page itself."""
        if menu:
            self.open_menu(menu)
        with self.page.expect_download(timeout=120_000) as started:
            self.frame.get_by_role("button", name=re.compile(f"^{item}")).first.click()
        return started.value.path().read_bytes()

    def scrub(self, step):
        self.frame.get_by_label("Timeline").fill(str(step))
        self.settled()

    def box(self, name):
        return self.frame.get_by_role("textbox", name=name, exact=True)

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def lift(self, prototype):
        """Edits the run by the keyboard, and gives the link's parameters."""
        self.frame.get_by_role("button", name=f"Prototype {prototype}.").press("ArrowUp")
        return self.settled().link_has(edits=...)

    @contextmanager
    def answers_held(self):
        """Our server's answers arrive only after this block, as on a slow network."""
        self.frame.evaluate("reader.hold()")
        yield
        self.frame.evaluate("reader.release()")
        self.settled()

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end, release=True):
        target = self.pixel(*end)
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=8)
        if release:
            self.page.mouse.up()

    # Reading

    @property
    def href(self):
        return self.frame.evaluate("location.href")

    @property
    def axis_titles(self):
        return self.frame.locator(".lvq-stage :is(.xtitle, .ytitle)").all_text_contents()

    def setting(self, label):
        """The control for a setting in Streamlit's sidebar."""
        return self.sidebar.get_by_label(label, exact=True).and_(self.frame.locator("input"))

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    def paths(self, uid, side=0):
        """The lines or outlines in the SVG that Plotly made for a trace, each a list of places in the plane."""
        return self.frame.evaluate("([uid, side]) => reader.paths(uid, side)", [uid, side])

    def markers(self, uid, side=0):
        """The places of the markers that Plotly drew for a trace. They are right to a hundredth of a pixel."""
        return self.frame.evaluate("([uid, side]) => reader.markers(uid, side)", [uid, side])

    def shows(self, places, uid="prototypes", side=0):
        """Asserts that these markers are drawn, each within a twentieth of a pixel."""
        left, right, *_ = self.view(side)
        np.testing.assert_allclose(self.markers(uid, side), places, rtol=0, atol=(right - left) / 10_000)

    def covers(self, uid, points, side=0):
        """For each point, whether the browser fills it as a part of this trace."""
        return self.frame.evaluate("asked => reader.covers(...asked)", [uid, [list(at) for at in points], side])

    def drawn(self, kind):
        """Our own marks over the plot, such as "sample", "pull" and "push"."""
        return self.frame.locator(f".lvq-area [data-drawn={kind}]")

    def view(self, side=0):
        """The left, right, bottom and top of the plot."""
        return self.frame.evaluate("side => reader.view(side)", side)

    def pixel(self, x, y):
        (left, right, bottom, top), box = self.view(), self.frame.locator(".lvq-area").first.bounding_box()
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down
