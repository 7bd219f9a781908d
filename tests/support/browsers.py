"""Debian's Chromium and Firefox behind the same few steps, with real clicks and keys.

Playwright drives only its own build of Firefox, and Debian has no geckodriver. So Firefox is spoken to in
WebDriver BiDi, which it has built in.
"""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from playwright.sync_api import Error, sync_playwright
from websockets.sync.client import connect

PATIENCE = 60
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}


class BrowserError(Exception):
    pass


class Browser:
    """A subclass has `open`, `resize`, `value` of a script, `click_at` and `tab_back`."""

    def texts(self, selector):
        """Of what is visible."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].filter(e => e.checkVisibility())"
        return self.value(f"{found}.map(e => e.innerText)")

    def of(self, selector, script):
        """The script's value for `e`, the first visible element that matches."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].find(e => e.checkVisibility())"
        return self.value(f"(e => {script})({found})")

    def box(self, selector):
        return self.of(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector):
        self.of(selector, "(e.scrollIntoView({block: 'nearest'}), null)")
        first = self.of(selector, "e.getClientRects()[0].toJSON()")
        self.click_at(round(first["x"] + first["width"] / 2), round(first["y"] + first["height"] / 2))

    def choose(self, name, value):
        event = "e.dispatchEvent(new Event('input', {bubbles: true}))"
        self.of(f"[name={name}]", f"(e.value = {json.dumps(value)}, {event})")

    def follow(self, selector):
        with self._leaving():
            self.click(selector)

    def go(self, script):
        """Such as `history.back()`."""
        with self._leaving():
            self.value(f"setTimeout(() => {script})")

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(Error, BrowserError):  # The page may go away under the script.
                if self.value(condition):
                    return
            time.sleep(0.02)
        pytest.fail(f"never true: {condition}")

    @contextmanager
    def _leaving(self):
        """The mark differs each time, since a page that comes back from the cache still has its last."""
        mark = self.value("window.left = String(Math.random())")
        yield
        # Between two files Firefox has a blank page, which is complete too.
        shown = "document.readyState === 'complete' && document.querySelector('main')?.checkVisibility()"
        self.wait_for(f"window.left !== '{mark}' && {shown}")


class Chromium(Browser):
    def __init__(self, page):
        self.page, self.open, self.value = page, page.goto, page.evaluate
        self.click_at = page.mouse.click

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def tab_back(self):
        self.page.keyboard.press("Shift+Tab")


class Firefox(Browser):
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def resize(self, width, height):
        self._send(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def value(self, script):
        expression = f"JSON.stringify(({script}) ?? null)"
        done = self._send(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        if done["type"] != "success":
            raise BrowserError(done["exceptionDetails"]["text"])
        return json.loads(done["result"]["value"])

    def click_at(self, x, y):
        presses = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def tab_back(self):
        shift, tab = "\ue008", "\ue004"
        steps = ("keyDown", shift), ("keyDown", tab), ("keyUp", tab), ("keyUp", shift)
        self._act("key", [{"type": step, "value": key} for step, key in steps])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            pass
        if answer["type"] == "error":
            raise BrowserError(answer["message"])
        return answer["result"]


@contextmanager
def chromium():
    program = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield Chromium(playwright.chromium.launch(executable_path=program).new_page())


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("firefox is not on PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            with connect(_address(profile, process), proxy=None, open_timeout=PATIENCE) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def _address(profile, process):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, json.JSONDecodeError):
            server = json.loads((profile / "WebDriverBiDiServer.json").read_bytes())
            return f"ws://{server['ws_host']}:{server['ws_port']}/session"
        time.sleep(0.05)
    pytest.fail("Firefox did not start")
