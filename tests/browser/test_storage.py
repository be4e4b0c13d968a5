"""What a browser keeps, for how long, and for whom."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import OTHER_NAME, VIEWPORT, launch_options
from tests.browser.driver import Tab
from tests.serving import Served

FILE = (
    "patients.csv",
    "\n".join(["age,dose,outcome", *(f"{n},{n * n % 11},secret{n % 2}" for n in range(30))]).encode(),
)
FORGET, KEEP = "Forget my files and answers", "Keep my files for 7 days"
STORED_FILES = """async () => {
    const result = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result) });
    const texts = [];
    for (const { name } of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        const stored = await result(database.transaction('files').objectStore('files').getAll());
        texts.push(...stored.map(bytes => new TextDecoder().decode(bytes)));
        database.close();
    }
    return texts;
}"""
STORED_VALUES = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])"


def has_file(tab):
    expect(tab.page.locator(".lvq-classes")).to_contain_text("secret0")


def stored_files(tab, count):
    """The app deletes in the background."""
    deadline = time.monotonic() + 30
    while len(texts := tab.page.evaluate(STORED_FILES)) != count:
        assert time.monotonic() < deadline, texts
        tab.frames_later(2)
    return texts


def make_server_lose_files(tab):
    with tab.page.expect_request("**/lvq/api/page") as asked:
        tab.reload()
    files = asked.value.post_data_json["files"]
    send = "files => fetch('lvq/api/forget', { method: 'POST', body: JSON.stringify({ files }) }).then(it => it.ok)"
    assert tab.page.evaluate(send, files)


@pytest.mark.long
def test_a_file_goes_with_the_browser_unless_it_is_kept(playwright, app, tmp_path):
    """On plain HTTP, as in a classroom, with a browser that really closes."""
    url = app.url.replace("127.0.0.1", OTHER_NAME)

    def opened_browser():
        return playwright.chromium.launch_persistent_context(tmp_path, viewport=VIEWPORT, **launch_options())

    with opened_browser() as browser:
        tab = Tab(browser.pages[0], url).go()
        tab.upload(*FILE)
        href = tab.href
        expect(tab.sidebar).to_contain_text("They go when the browser closes.")
        assert not re.search(
            "secret|outcome|patients", stored_files(tab, 1)[0] + tab.page.evaluate("JSON.stringify(localStorage)")
        )
        make_server_lose_files(tab)
        has_file(Tab(browser.new_page(), url).go(href))

    with opened_browser() as browser:
        tab = Tab(browser.pages[0], url).go(href)
        tab.says("that file")
        assert "patients" not in tab.page.content()
        stored_files(tab, 0)
        tab.upload(*FILE)
        tab.page.get_by_label(KEEP).check()
        expect(tab.sidebar).to_contain_text("Anyone who uses this browser")

    with opened_browser() as browser:
        tab = Tab(browser.pages[0], url).go(href)
        has_file(tab)
        tab.open_group("Open a file")
        tab.page.get_by_label(KEEP).uncheck()
        assert [cookie["expires"] for cookie in browser.cookies() if "lvqviz" in cookie["name"]] == [-1]
        tab.page.add_init_script(f"Date.now = () => {1000 * (time.time() + 8 * 86_400)}")
        tab.reload().says("that file")
        stored_files(tab, 0)


def test_forget_clears_the_browser_and_the_server(start_at):
    tab = start_at()
    with tab.page.expect_request(lambda it: it.url.endswith("/page") and "patients" in it.post_data) as asked:
        tab.upload(*FILE)
    assert tab.page.request.post(asked.value.url, data=asked.value.post_data).ok
    with tab.page.expect_response("**/forget"):
        tab.press(FORGET)
    tab.settled().says("that file")
    expect(tab.notices).to_contain_text("have been removed")
    stored_files(tab, 0)
    assert tab.page.request.post(asked.value.url, data=asked.value.post_data).status == 409


@pytest.mark.long
def test_forget_clears_every_tab_and_needs_no_server(open_tab):
    with Served() as server:
        tab = open_tab(url=server.url)
        other = Tab(tab.page.context.new_page(), server.url).go("/?dataset=xor")
        other.jump("/?dataset=hand").type_exercise()
        other.box("Samples").fill("1 2 secret")
        other.page.evaluate("""localStorage['lvqviz answers lessons'] = '{"secret": {}}'""")
        tab.page.bring_to_front()
        tab.upload(*FILE)
        server.stop()
        tab.press(FORGET)
        stored_files(tab, 0)
        expect(tab.notices).to_contain_text("have been removed")
        for each in (tab, other):
            each.until(f"!/secret|xor|upload|files|lvqviz-/.test({STORED_VALUES})")
            each.page.close()
        tab.forget_connection_errors()


@pytest.mark.long
def test_nothing_is_promised_where_storage_is_blocked(open_tab):
    tab = open_tab(None)
    tab.page.add_init_script(
        """const blocked = { get() { throw new DOMException('Blocked', 'SecurityError') } };
        for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, blocked)"""
    )
    tab.go().upload(*FILE)
    has_file(tab)
    expect(tab.sidebar).to_contain_text("could not store your file")
    expect(tab.sidebar).not_to_contain_text("days")
    tab.press(FORGET)
    tab.says("that file")


@pytest.mark.long
def test_apps_on_one_origin_share_nothing_and_old_files_go(start_at):
    tab = start_at()
    tab.upload(*FILE)
    seen = tab.page.evaluate(
        """async () => {
            localStorage['lvqviz answers practice'] = '{"old": 1}';
            localStorage['lvqviz files'] = '[{"name": "old.csv"}]';
            const opening = indexedDB.open('lvqviz');
            opening.onupgradeneeded = () => opening.result.createObjectStore('files').put(new ArrayBuffer(1), 'old');
            await new Promise(resolve => { opening.onsuccess = () => resolve(opening.result.close()) });

            const { browserValues, setScope } = await import('/lvq/web/storage.js');
            const { files } = await import('/lvq/web/files.js');
            const seenAt = async path => {
                setScope(location.origin + path);
                const seen = [browserValues.get('answers practice', null), files.list().length];
                if (path !== '/') await Promise.all([browserValues.clear(), files.clear()]);
                return seen;
            };
            return [await seenAt('/week-3/'), await seenAt('/')];
        }"""
    )
    assert seen == [[None, 0], [{"old": 1}, 1]]
    assert tab.reload().page.evaluate("localStorage['lvqviz files']") is None
    stored_files(tab, 1)


def test_the_cipher_is_chacha20(open_tab):
    """With a key and a nonce of zeros, these begin the first two blocks in RFC 8439, appendix A.1."""
    tab = open_tab(None)
    tab.leave()
    stream = tab.page.evaluate(
        """import('/lvq/web/cipher.js').then(it => [...it.decrypted(new Uint8Array(32), new Uint8Array(12 + 72))])"""
    )
    assert (bytes(stream[:8]).hex(), bytes(stream[64:]).hex()) == ("76b8e0ada0f13d90", "9f07e7be5551387a")
