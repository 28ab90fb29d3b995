"""WebKitGTK, which has Safari's engine, driven by Selenium on a display of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.support.server import wait_for

NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


def programs():
    """The display server, the driver and the browser, or None if one is not installed."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    found = shutil.which("Xvfb"), shutil.which("WebKitWebDriver"), browser and str(browser)
    return found if all(found) else None


@contextmanager
def running():
    xvfb, driver, browser = programs()
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as display:
        try:
            variables = {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = browser
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=os.environ | variables)
            with webdriver.WebKitGTK(options, service) as session:
                yield session
        finally:
            display.terminate()


class Window:
    def __init__(self, session, address):
        self.session, self.address = session, address
        self.run = session.execute_script

    def goto(self, path):
        self.session.get(self.address + path)

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def values(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.value)"
        return self.run(script, selector)

    def type(self, selector, text):
        self.session.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def shows(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .some((one) => one.checkVisibility({ visibilityProperty: true }))"""
        return self.run(script, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def click(self, selector):
        """Click as soon as nothing is in the way."""

        def attempt():
            with suppress(*NOT_YET):
                self.run("for (const one of document.getAnimations()) one.finish()")
                self.session.find_element(By.CSS_SELECTOR, selector).click()
                return True
            return False

        wait_for(attempt)
