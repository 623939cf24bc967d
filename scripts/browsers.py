"""Starts the browsers in which the HTML report is tested, timed and photographed."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

PROGRAMS = {
    "chromium": [("chromium", "chromium-browser", "google-chrome"), ("chromedriver",)],
    "firefox": [("firefox-esr", "firefox"), ("geckodriver",)],
}
"""For each browser, the names that it may have on PATH, and those of its driver."""


def start(name: str, dark: bool = False) -> WebDriver:
    """Without a window, unable to look up a host, and set to prefer reduced motion."""
    # Given both paths, Selenium downloads nothing.
    browser, driver = map(_find, PROGRAMS[name])
    return {"chromium": _chromium, "firefox": _firefox}[name](browser, driver, dark)


def start_webkit(display: str) -> WebDriver:
    """WebKitGTK's own small browser, which has no mode without a window. `display` names an X server."""
    service = webdriver.WebKitGTKService(_find(("WebKitWebDriver",)), env={**os.environ, "DISPLAY": display})
    return webdriver.WebKitGTK(service=service)


def set_viewport(driver: WebDriver, width: int, height: int) -> None:
    size = {"width": width, "height": height}
    driver.browsing_context.set_viewport(driver.current_window_handle, viewport=size)


def _find(names: tuple[str, ...]) -> str:
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise FileNotFoundError(f"{names[0]} is not on PATH.")


def _chromium(browser: str, driver: str, dark: bool) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = browser, True
    for flag in (
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--force-prefers-reduced-motion",
        f"--blink-settings=preferredColorScheme={0 if dark else 1}",
    ):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise.
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(browser: str, driver: str, dark: bool) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("--headless")
    for preference, value in {
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "ui.prefersReducedMotion": 1,
        "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
    }.items():
        options.set_preference(preference, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))
