"""A short journey in Firefox and WebKit, in the served app and on the site. `make test-browsers` runs it."""

from urllib.parse import parse_qs, urlsplit

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.other_browsers import firefox, webkit
from tests.serving import static_site


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        yield started


@pytest.fixture(scope="module")
def site():
    with static_site() as url:
        yield url


@pytest.mark.parametrize("host", ["app", "site"])
def test_step_back_and_number_entry(driver, host, app, site):
    until = WebDriverWait(driver, 90, 0.05, [StaleElementReferenceException]).until

    def find(selector, by=By.CSS_SELECTOR):
        return until(lambda _: next((it for it in driver.find_elements(by, selector) if it.is_displayed()), None))

    def shows(step, **parameters):
        """Waits for this step and these parameters, and gives the explanation."""
        wanted = {(name, str(value)) for name, value in {"step": step, **parameters}.items()}
        until(lambda _: wanted <= {(name, it[0]) for name, it in parse_qs(urlsplit(driver.current_url).query).items()})
        find(f".lvq[aria-busy=false][data-step='{step}'] .lvq-plot path.point")
        return find(".lvq-panel").get_attribute("textContent")

    driver.get(f"{site if host == 'site' else app.url}/?dataset=hand&variant=lvq1&alpha=0.5")
    first = shows(0)
    find("[aria-label=Step]").click()
    assert shows(1) != first
    find("[aria-label=Back]").click()
    assert shows(0) == first

    find("//summary[contains(., 'More')]", By.XPATH).click()
    box = find("input[aria-label='Exact α']")
    box.click()
    box.send_keys(Keys.END, Keys.BACKSPACE, "125", Keys.ENTER)
    changed = shows(0, alpha=0.125)
    assert "0.125" in changed
    assert "0.125" not in first

    find("//a[contains(., 'New to LVQ')]", By.XPATH).click()
    find(".lvq-lesson .lvq-plot path.point")
    driver.back()
    find(".lvq-playground")
    assert shows(0, alpha=0.125) == changed
