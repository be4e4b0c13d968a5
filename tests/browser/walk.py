"""A seeded random walk over what users do. It finds the controls on the page, so a new one joins by itself."""

import re
import time
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from random import Random

from playwright.sync_api import Error

from tests.browser.driver import Tab

SCREEN = Path(__file__).with_name("screen.js")
PAGES = {"Playground": "", "Window": "window", "Compare": "compare", "Lessons": "lessons", "Practice": "practice"}
TEXTS = ("0.125", "0,4", "2", "3", "40", "1 2", "0", "nonsense")
EXERCISES = (
    ("2 1 A\n4 3 B\n1 4 A\n5 5 B", "1 1 A\n5 2 B"),
    ("p1 0 0 1 1 x\np2 1 0 0 0 y\np3 0 1 1 0 x", "1 1 0 0 y\n0 0 0 1 x"),
    ("1 2 A\n3 oops B", "1 1 A"),
)


def table(heading, seed):
    random = Random(seed)
    rows = (
        f"{random.gauss(n % 3, 1):.2f},{random.gauss(n % 2, 1):.2f},{random.random():.2f},k{n % 3}" for n in range(30)
    )
    return "\n".join([heading, *rows]).encode()


FILES = [("a.csv", table("long,wide,high,kind", 1)), ("b.csv", table("red,green,blue,kind", 2)), ("bad.csv", b"no")]


class Walk:
    """After every move, the screen must equal a fresh tab's at that address, and going back must lose nothing."""

    def __init__(self, tab, server, seed, compare_every=1):
        """The static site has no `server`. Its fresh tab must start Python, so it is compared less often."""
        self.compare_every = compare_every
        self.tab, self.page, self.server, self.random = tab, tab.page, server, Random(seed)
        self.began, self.used, self.files = time.monotonic(), Counter(), list(FILES)
        self.entries = {}  # the address that each entry of the browser's history was left with
        self.pages = {}  # the address that each page was left with
        self.compared = None
        self.page.context.add_init_script(path=SCREEN)
        self.fresh = Tab(self.page.context.new_page(), tab.url)
        self.page.bring_to_front()
        # Practice would pick a seed of its own, and the walk could not be repeated.
        tab.go(f"/practice?seed={seed}")
        self.page.evaluate("history.replaceState(null, '', './'); dispatchEvent(new PopStateEvent('popstate'))")
        self._started(tab)
        self._remember()

    def run(self, moves, restarts):
        weights = {
            self.use_control: 46,
            self.use_stage: 10,
            self.hurry: 10,
            self.visit: 12,
            self.travel: 9,
            self.undo_and_redo: 5,
            self.upload: 4,
            self.type_exercise: 3,
            self.press_key: 3,
            self.reload: 2,
        }
        plan = self.random.choices(list(weights), list(weights.values()), k=moves)
        for _ in range(restarts):
            plan.insert(self.random.randrange(1, moves), self.restart)
        for number, move in enumerate(plan, 1):
            move()
            self._come_to_rest()
            if number % self.compare_every == 0:
                self._compare_with_fresh_tab()
            self._remember()
            assert not self.tab.errors, self.tab.errors

    # Moves

    def use_control(self, timeout=10_000):
        """Those that have been used least are the likeliest."""
        self.page.wait_for_function("walker.find().length", timeout=timeout)  # Back may have led past a reload.
        controls = self.page.evaluate("walker.find()")
        keys = [(self._page_name(), it["kind"], re.sub(r"\d+", "", it["name"])) for it in controls]
        alike = Counter(keys)
        weights = [
            (0.3 if it["menu"] else 1 if it["is_ours"] else 2) / alike[key] / (1 + self.used[key]) ** 2
            for it, key in zip(controls, keys, strict=True)
        ]
        (index,) = self.random.choices(range(len(controls)), weights)
        self.used[keys[index]] += 1
        kind, name, menu = (controls[index][fact] for fact in ("kind", "name", "menu"))
        element = self.page.evaluate_handle("index => walker.controls[index]", index).as_element()
        self._note(f"{kind} {name!r}")
        self._dismiss()
        if menu:
            self.page.locator(f"[popovertarget={menu}]").click(timeout=timeout)
        if kind != "file" and not element.is_visible():
            return
        match kind:
            case "file":
                self._choose_file(element)
            case "range":
                element.focus()
                for key in [self.random.choice(["ArrowLeft", "ArrowRight"])] * self.random.choice([1, 3, 12]):
                    self.page.keyboard.press(key)
            case "select-one":
                element.select_option(index=self.random.randrange(element.evaluate("it => it.length")), timeout=timeout)
            case "combobox":
                element.click(timeout=timeout)
                options = self.page.get_by_role("listbox").get_by_role("option")
                with suppress(Error):  # A list of several may have nothing left to offer.
                    options.first.wait_for(timeout=2000)
                if options.count():
                    option = options.nth(self.random.randrange(options.count()))
                    self._note(f"… {option.text_content(timeout=timeout)}")
                    option.click(timeout=timeout)
            case "text" | "number" | "textarea":
                text = self.random.choice(TEXTS[2:5] if kind == "number" else TEXTS)
                if kind == "number":  # Streamlit keeps a number that is out of range in its box, and sends nothing.
                    text = element.evaluate("(it, n) => `${Math.min(Math.max(n, it.min), it.max)}`", text)
                self._note(f"… {text}")
                element.fill(text, timeout=timeout)
                self.page.keyboard.press(self.random.choice(["Enter", "Tab"]))
            case "button" if name.startswith(("Prototype ", "The sample", "Cursor")):
                element.press("ArrowUp", timeout=timeout)
                self.page.keyboard.press("Enter")
            case _ if name == "Saved experiment":
                with self.page.expect_download(timeout=timeout) as started:
                    element.click(timeout=timeout)
                self.files.append(("experiment.json", started.value.path().read_bytes()))
            case _ if name.startswith("Forget"):
                element.click(timeout=timeout)
                self.pages.clear()
            case _:
                element.click(timeout=timeout, click_count=self.random.choice([1, 1, 1, 2]))

    def use_stage(self, timeout=10_000):
        """A click, a drag or a turn of the wheel, often with a tool in hand or on something that can be dragged."""
        if not self.page.locator(".lvq-area").count():
            return
        self._dismiss()
        tools = self.page.locator(".lvq-menu [data-set=tool]")
        if tools.count() and self.random.random() < 0.6:
            self.tab.button("Edit").click(timeout=timeout)
            tool = tools.nth(self.random.randrange(tools.count()))
            self._note(f"tool {tool.get_attribute('aria-label', timeout=timeout)}")
            tool.click(timeout=timeout)
            self.tab.settled()
        area = self.page.locator(".lvq-area").first
        area.scroll_into_view_if_needed(timeout=timeout)
        box = area.bounding_box(timeout=timeout)
        start, end = (
            (
                box["x"] + box["width"] * self.random.uniform(0.1, 0.9),
                box["y"] + box["height"] * self.random.uniform(0.2, 0.9),
            )
            for _ in range(2)
        )
        marks = self.page.locator(".lvq-handle, .tracepoints .point").evaluate_all(
            "all => all.map(it => it.getBoundingClientRect()).map(it => [it.x + it.width / 2, it.y + it.height / 2])"
        )
        inside = [(x, y) for x, y in marks if 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]]
        if inside and self.random.random() < 0.7:
            start = self.random.choice(inside[-4:])
        gesture = self.random.choice(["click", "drag", "drag", "wheel"])
        self._note(f"{gesture} on the stage")
        self.page.mouse.move(*start)
        if gesture == "wheel":
            self.page.mouse.wheel(0, self.random.choice([-100, 100]))
        else:
            self.page.mouse.down()
            if gesture == "drag":
                self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()

    def press_key(self, timeout=None):
        key = self.random.choice(["PageDown", "PageDown", "PageUp", "Control+z", "Control+y"])
        self._note(key)
        for _ in range(self.random.randint(1, 3)):
            self.page.keyboard.press(key)

    def hurry(self):
        """Several moves on a slow network, with no wait between them. A control may be gone before it is reached."""
        self._note("in a hurry:")
        self.page.evaluate("milliseconds => reader.slow(milliseconds)", self.random.choice([0, 150, 500]))
        moves = [self.use_control] * 4 + [self.use_stage, self.press_key, self._step_in_history, self._click_bar]
        for move in self.random.choices(moves, k=self.random.randint(2, 4)):
            self.entries.pop(self._entry(), None)
            with suppress(Error):
                move(timeout=3000)
        self.page.evaluate("reader.slow(0)")
        self.pages.clear()
        self._note("end of the hurry")

    def visit(self, title=None):
        self._leave_presentation()
        title = self._click_bar(title=title)
        self.tab.until("path => location.pathname.split('/').pop() === path", PAGES[title])
        self.tab.settled()
        assert self.tab.href == self.pages.get(PAGES[title], self.tab.href), "The page is not as it was left."

    def travel(self):
        """The browser's Back or Forward."""
        self._step_in_history()
        self._started(self.tab)
        assert self.tab.href == self.entries.get(self._entry(), self.tab.href), "The entry is not as it was left."

    def undo_and_redo(self):
        self._dismiss()
        if not self.tab.button("Undo").is_visible():
            return
        self._note("Undo, Redo")
        before = self.tab.href
        self.tab.press("Undo")
        assert self.tab.settled().href != before, "Undo did nothing."
        self._compare_with_fresh_tab()
        if self.tab.button("Redo").is_visible():
            self.tab.press("Redo")
            assert self.tab.settled().href == before, "Redo did not bring back what Undo took."

    def upload(self):
        self._leave_presentation()
        if self._page_name() not in ("", "compare"):
            self.visit("Playground")
            self._remember()
            self._leave_presentation()
        self.tab.open_group("Open a file")
        self._note("upload")
        self._choose_file(self.tab.sidebar.locator("input[type=file]"))

    def type_exercise(self):
        if self.tab.button("Edit").is_visible():
            self._note("Type")
            self._dismiss()
            self.tab.type_exercise()

    def reload(self):
        self._note("reload")
        before = self.tab.href
        assert self._started(self.tab.reload()).href == before, "A reload changed the address."

    def restart(self):
        self._note("restart the server")
        before = self.tab.href
        self.fresh.leave()
        self.tab.restart(self.server)
        self.fresh.forget_connection_errors()
        assert self.tab.href == before, "A restart changed the address."
        self.compared = None

    # Parts of moves

    def _click_bar(self, timeout=10_000, title=None):
        title = title or self.random.choice([*PAGES, "Playground", "Compare"])
        self._note(f"to {title}")
        self.tab.link(title).click(timeout=timeout)
        return title

    def _step_in_history(self, timeout=30_000):
        ways = self.page.evaluate("[navigation.canGoBack && 'back', navigation.canGoForward && 'forward']")
        if not any(ways):
            return
        way = self.random.choice([way for way in ways if way])
        self._note(f"the browser's {way}")
        # After a reload of the site, the entry may be another document, so no promise of this one would settle.
        before = self._entry()
        self.page.evaluate("way => void navigation[way]()", way)
        self.page.wait_for_function("key => navigation.currentEntry.key !== key", arg=before, timeout=timeout)

    def _choose_file(self, chooser):
        name, content = self.random.choice(self.files)
        self._note(f"… {name}")
        chooser.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def _leave_presentation(self):
        self._dismiss()
        if self.tab.button("Leave").is_visible():
            self.tab.press("Leave")
            self.tab.settled()
            self._remember()

    @staticmethod
    def _started(tab):
        """The static site shows some pages before its Python has started."""
        tab.page.locator(".site-loading").wait_for(state="hidden", timeout=90_000)
        return tab.settled()

    def _dismiss(self):
        """Closes the menus and messages that lie over other controls."""
        self.page.evaluate(
            """() => {
                for (const button of document.querySelectorAll('.lvq-notice button')) button.click();
                for (const menu of document.querySelectorAll('.lvq-menu:popover-open')) menu.hidePopover();
            }"""
        )

    def _come_to_rest(self):
        tab = self._started(self.tab)
        self.page.mouse.move(900, 2)  # A fresh tab has no pointer over a line of the rule.
        if self.page.locator("dialog[open]").count():
            samples, prototypes = self.random.choice(EXERCISES)
            self._note(f"exercise {samples!r}")
            for name, text in (("Samples", samples), ("Prototypes", prototypes), ("Sample order", "")):
                self.page.get_by_role("textbox", name=name, exact=True).fill(text)
            tab.press("Apply")
            if tab.settled().button("Cancel").is_visible():
                tab.press("Cancel")
        # A refusal over the stage takes a line from it. The address does not hold that, and typing ends it.
        for box in self.page.locator(".lvq-hint form:has([role=alert]:not(:empty)) input").all():
            box.dispatch_event("input")
        if self.page.get_by_role("listbox").count():
            self.page.keyboard.press("Escape")
        if tab.button("Pause").is_visible():
            tab.frames_later(self.random.randrange(40))
            self.page.evaluate("document.querySelector('[aria-label=Pause]')?.click()")
        tab.settled()

    # Checks

    def _compare_with_fresh_tab(self):
        if self._state(self.page) == self.compared:
            return
        self.fresh.page.bring_to_front()  # A tab behind another draws slowly.
        fresh = self._started(self.fresh.go_afresh(opened := self.tab.href))
        for index, is_open in enumerate(self.page.evaluate("walker.folds()")):
            if is_open and not fresh.page.evaluate("index => walker.folds()[index] ?? true", index):
                fresh.page.locator("details > summary").nth(index).evaluate("summary => summary.click()")
                fresh.settled()
        if self.tab.href != opened:  # The address bar is written a little after a gesture.
            self._compare_with_fresh_tab()
            return
        # Streamlit folds a group away with an animation.
        deadline = time.monotonic() + 5
        while (ours := self._state(self.page)) != (theirs := self._state(fresh.page)) and time.monotonic() < deadline:
            fresh.frames_later(10)
        self.page.bring_to_front()
        difference = unified_diff(theirs, ours, "a fresh tab", "this tab", n=2, lineterm="")
        difference = [line if len(line) < 300 else f"{line[:150]} … {line[-150:]}" for line in difference]
        assert not difference, "\n".join([ours[0], *difference[:40]])
        assert not fresh.errors, fresh.errors
        self.compared = ours

    @staticmethod
    def _state(page):
        return page.evaluate("[location.href, ...walker.screen()]")

    def _remember(self):
        self.entries[self._entry()] = href = self.tab.href
        # The navigation bar never leads into Present.
        self.pages[self._page_name()] = re.sub(r"&(bare|slide|part)=\w*", "", href)

    def _entry(self):
        return self.page.evaluate("navigation.currentEntry.key")

    def _page_name(self):
        return self.page.evaluate("location.pathname.split('/').pop()")

    def _note(self, text):
        """pytest shows these after a failure, and as they come with -s."""
        print(f"{time.monotonic() - self.began:.0f} s: /{self._page_name()} {text}", flush=True)
