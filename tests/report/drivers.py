"""The few things that the tests of navigation do, in the same words for Chromium and Firefox."""

import json
import time


class Driver:
    def read(self, selector, attribute="textContent"):
        """Of the first element that matches and is shown, or None."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.find((each) => each.checkVisibility())?.{attribute} ?? null")

    def expect(self, wanted, selector="h1", attribute="textContent"):
        """A view changes a moment after its address."""
        deadline = time.monotonic() + 20
        while self.read(selector, attribute) != wanted and time.monotonic() < deadline:
            time.sleep(0.02)
        assert self.read(selector, attribute) == wanted

    def wait_until_ready(self):
        """The script unpacks its data a moment after the page has loaded."""
        self.expect("ready", "body", "className")

    def reload(self):
        self._reload()
        self.wait_until_ready()

    def go(self, address):
        self.run(f"location.hash = {json.dumps(address)}")

    def type(self, text):
        self.press(*text)


class Chromium(Driver):
    def __init__(self, visit):
        self._visit = visit

    def open(self, html, address="", width=1280):
        self._page = self._visit(html, address=address, viewport={"width": width, "height": 720})
        self.back, self.forward = self._page.go_back, self._page.go_forward
        self._reload = self._page.reload

    def run(self, expression):
        return self._page.evaluate(expression)

    def click(self, selector):
        self._page.click(selector)

    def press(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)


class Firefox(Driver):
    """Playwright drives only its own build of Firefox, so this goes through Marionette."""

    def __init__(self, marionette, folder):
        self._marionette, self._path = marionette, folder / "report.html"
        self.back, self.forward = marionette.go_back, marionette.go_forward
        self._reload = marionette.refresh

    def open(self, html, address="", width=1280):
        self._marionette.navigate("about:blank")
        self._marionette.set_window_rect(width=width, height=800)  # it has a least width of 500
        self._path.write_text(html, encoding="utf-8")
        self._marionette.navigate(self._path.as_uri() + (f"#{address}" if address else ""))
        self.wait_until_ready()

    def run(self, expression):
        return self._marionette.execute_script(f"return {expression}", sandbox=None)

    def click(self, selector):
        self._marionette.find_element("css selector", selector).click()

    def press(self, *keys):
        codes = {"Enter": "\ue006", "Escape": "\ue00c", "Tab": "\ue004", "ArrowDown": "\ue015"}
        actions = self._marionette.actions.sequence("key", "keyboard")
        actions.send_keys("".join(codes.get(key, key) for key in keys)).perform()
