"""The system's Firefox and WebKitGTK, which Playwright cannot drive.

Debian has no geckodriver, so Firefox is driven through Marionette, whose client has the same calls
as Selenium's for nearly all that is needed here.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors

from testkit.browser.sight import OUT_OF_SIGHT

FIREFOX = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
PATIENCE_SECONDS = 60

# What a driver raises when an element is still to come, or is being redrawn.
NOT_YET = (
    marionette_errors.NoSuchElementException,
    marionette_errors.ElementNotInteractableException,
    marionette_errors.ElementClickInterceptedException,
    marionette_errors.StaleElementException,
    selenium_errors.NoSuchElementException,
    selenium_errors.ElementNotInteractableException,
    selenium_errors.ElementClickInterceptedException,
    selenium_errors.StaleElementReferenceException,
)


class Window:
    def __init__(self, driver):
        self.driver = driver

    def resize(self, width, height):
        self.driver.set_window_rect(width=width, height=height)
        self._until(lambda: self.evaluate("window.outerWidth") == width, f"a width of {width}")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def out_of_sight(self, *selectors):
        script = f"({OUT_OF_SIGHT})(arguments[0]).then(arguments[1])"
        return self.run_async(script, selectors)

    def click(self, selector):
        self._until(lambda: self._find(selector).click() or True, f"a click on {selector}")

    def type(self, selector, keys):
        self._until(lambda: self._find(selector), selector).send_keys(keys)

    def shows(self, selector, text=""):
        """Wait for an element that holds the text."""
        self._until(
            lambda: text in self._find(selector).get_property("textContent"),
            f"{text!r} in {selector}",
        )

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)

    def _until(self, probe, awaited):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                if result := probe():
                    return result
            except NOT_YET:
                pass
            time.sleep(0.05)
        pytest.fail(f"Gave up on {awaited}. The page says: {self._find('body').text}")


class FirefoxWindow(Window):
    def visit(self, url):
        self.driver.navigate(url)

    def run_async(self, script, argument):
        return self.driver.execute_async_script(script, [argument])

    def drag(self, source, target):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=self._find(source)).pointer_down()
        mouse.pointer_move(0, 0, origin=self._find(target)).pointer_up().perform()


class WebKitWindow(Window):
    def visit(self, url):
        self.driver.get(url)

    def run_async(self, script, argument):
        return self.driver.execute_async_script(script, argument)

    def drag(self, source, target):
        mouse = webdriver.ActionChains(self.driver)
        mouse.drag_and_drop(self._find(source), self._find(target)).perform()


@contextmanager
def firefox(folder):
    driver = Marionette(
        app="fxdesktop",
        bin=_find_program(*FIREFOX),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={"intl.accept_languages": "en", "ui.prefersReducedMotion": 1},
    )
    try:
        driver.start_session()
        yield FirefoxWindow(driver)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    with _virtual_display() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            # Without a graphics card, compositing only costs time.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(
            _find_program("WebKitWebDriver"), env=environment, log_output=str(folder / "webkit.log")
        )
        with webdriver.WebKitGTK(service=service) as driver:
            # Selenium would wait for ever for a browser that has stopped answering.
            driver.command_executor.client_config.timeout = PATIENCE_SECONDS
            yield WebKitWindow(driver)


@contextmanager
def _virtual_display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints it when it is ready."""
    command = [_find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _find_program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    pytest.fail(f"The browser tests need {names[0]}. Run scripts/setup --dev.")
