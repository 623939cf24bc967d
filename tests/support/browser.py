"""A report in a browser. Each action returns when the page has settled, so what follows it can be a plain assert."""

import base64
import io
from dataclasses import dataclass

from browsers import set_viewport
from pypdf import PdfReader
from selenium.webdriver import ActionChains, Keys

WATCH_FOR_FAULTS = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.error?.stack ?? event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`refused: ${event.effectiveDirective}`));
}"""
_SETTLE = """
  const frame = () => new Promise(requestAnimationFrame);
  const isBusy = () => document.querySelector("script[type=module]") && !document.body.dataset.ready
    || document.querySelector("[aria-busy=true]");
  return (async () => {
    do await frame().then(frame); while (isBusy() && !window.faults?.length);
  })();
"""
_ADDRESS_FOLLOWED = """
  const events = ["popstate", "hashchange"];
  return new Promise((done) => events.forEach((event) => addEventListener(event, () => done())));
"""
_OPEN_EVERY_GRAPH = """return (async () => {
  const viewer = document.getElementById("viewer");
  const empty = [];
  for (const fold of document.querySelectorAll(".group > details")) fold.open = true;
  await new Promise((done) => setTimeout(done));
  const links = document.querySelectorAll("#graphs .entry-row a");
  for (const link of links) {
    link.click();
    while (viewer.ariaBusy === "true") await new Promise((done) => setTimeout(done));
    for (const button of document.querySelectorAll(".views button:enabled")) {
      button.click();
      if (!viewer.querySelector(".node, .picture")) empty.push(`${link.hash} ${button.textContent}`);
      document.querySelector("#changes button")?.click();
    }
  }
  return [links.length, empty];
})()"""
_POINTS_ALONG = """Array.from({ length: 41 }, (_, step) => {
  const { x, y } = it.getPointAtLength((it.getTotalLength() * step) / 40);
  const point = new DOMPoint(x, y).matrixTransform(it.getScreenCTM());
  return [point.x, point.y];
})"""
_MATCHES = """
  const [css, text] = arguments;
  const all = [...document.querySelectorAll(css)].filter((element) => element.textContent.includes(text));
"""
# The observer knows of every ancestor that clips or scrolls.
_IN_VIEW = """
  return new Promise((done) => new IntersectionObserver(([entry]) => done(entry.intersectionRatio)).observe(all[0]))
    .then((share) => share > 0.98 && all[0].checkVisibility({ visibilityProperty: true, opacityProperty: true }));
"""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def height(self):
        return self.bottom - self.top

    def holds(self, point, margin=0):
        return (
            self.left - margin < point[0] < self.right + margin and self.top - margin < point[1] < self.bottom + margin
        )

    def overlaps(self, other):
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class Page:
    """Elements are chosen by a CSS selector and, optionally, some text that they hold."""

    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def settle(self):
        self.run(_SETTLE)
        return self

    def open(self, address):
        self.driver.get(address)
        return self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def back(self):
        self.run(f"history.back(); {_ADDRESS_FOLLOWED}")
        self.settle()

    def follow(self, fragment):
        """As if the address were edited in the open tab."""
        self.run(f"location.hash = arguments[0]; {_ADDRESS_FOLLOWED}", fragment)
        self.settle()

    def resize(self, width, height):
        set_viewport(self.driver, width, height)
        self.run("return (async () => { while (innerWidth !== arguments[0]) await new Promise(setTimeout) })()", width)
        self.settle()

    def element(self, css, text=""):
        element = self.run(f"{_MATCHES} return all[0]", css, text)
        assert element, f"no {css} holds {text!r}"
        return element

    def click(self, css, text=""):
        element = self.element(css, text)
        if not self.in_view(css, text):
            self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        self.click_at(*self.box(css, text).centre)

    def click_at(self, x, y):
        self.act(lambda mouse: mouse.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click())

    def drag(self, start, end):
        def move(mouse):
            pointer = mouse.w3c_actions.pointer_action
            pointer.move_to_location(*map(round, start)).pointer_down().move_to_location(*map(round, end)).pointer_up()

        self.act(move)

    def slide(self, value):
        self.each(f"(it.value = {value}, it.dispatchEvent(new Event('input')))", "#slider")

    def open_every_graph(self):
        """In each of its views. Gives their number, and the views that showed nothing."""
        return self.run(_OPEN_EVERY_GRAPH)

    def act(self, add_actions):
        chain = ActionChains(self.driver, duration=0)
        add_actions(chain)
        chain.perform()
        self.settle()

    def press(self, *keys):
        """One at a time. A string stands for each of its letters."""
        for key in "".join(keys):
            self.act(lambda keyboard, key=key: keyboard.send_keys(key))

    def fill(self, css, text):
        self.run("arguments[0].focus(); arguments[0].select()", self.element(css))
        self.act(lambda keyboard: keyboard.send_keys(text or Keys.BACKSPACE))

    def choose(self, css, label):
        pick = "it.selected = true, it.dispatchEvent(new Event('input', { bubbles: true }))"
        self.run(f"const it = arguments[0]; {pick}", self.element(f"{css} option", label))
        self.settle()

    def each(self, expression, css, text=""):
        """The value of a JavaScript expression for each element `it`."""
        return self.run(f"{_MATCHES} return all.map((it) => {expression})", css, text)

    def texts(self, css, text=""):
        return [" ".join(each.split()) for each in self.each("it.textContent", css, text)]

    def text(self, css, text=""):
        [only] = self.texts(css, text)
        return only

    def count(self, css, text=""):
        return len(self.each("1", css, text))

    def shown(self, css, text=""):
        """How many are rendered, whether scrolled into view or not."""
        return sum(self.each("it.checkVisibility({ visibilityProperty: true })", css, text))

    def in_view(self, css, text=""):
        """Whether all of the first one is on the screen."""
        return self.run(_MATCHES + _IN_VIEW, css, text)

    def each_box(self, expression, css, text=""):
        sides = f"((box) => [box.left, box.top, box.right, box.bottom])({expression}.getBoundingClientRect())"
        return [Box(*each) for each in self.each(sides, css, text)]

    def boxes(self, css, text=""):
        return self.each_box("it", css, text)

    def points_along(self, css, text=""):
        """Of one SVG path, on the screen. `text` is what its parent holds."""
        paths = self.each(f"[it.parentElement.textContent, {_POINTS_ALONG}]", css)
        [points] = [points for words, points in paths if text in words]
        return points

    def box(self, css, text=""):
        return self.boxes(css, text)[0]

    def style(self, css, name, text=""):
        return self.each(f"getComputedStyle(it).getPropertyValue('{name}')", css, text)[0]

    def printed(self):
        """The text of the page as the browser prints it, without white space."""
        pages = PdfReader(io.BytesIO(base64.b64decode(self.driver.print_page()))).pages
        return "".join("".join(page.extract_text() for page in pages).split())

    def take_faults(self):
        """Errors, and whatever the page requested or was refused."""
        requests = "performance.getEntriesByType('resource').map((entry) => entry.name)"
        return self.run(f"return [...faults.splice(0), ...{requests}.filter((name) => !name.startsWith('data:'))]")
