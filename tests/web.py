#!/usr/bin/env python3
"""Uses the web page in headless Chromium, with real clicks, keys, touches and dropped files: web.py BUILD_FOLDER

The screenshots are left beside that folder, as web-NAME.png."""
import io
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import Select, WebDriverWait

from pictures import SEEDS, Colour, green, orange, purple, shirt


class Page:
    def __init__(self, folder: Path) -> None:
        options = webdriver.ChromeOptions()
        for flag in ("headless=new", "no-sandbox", "use-angle=swiftshader", "enable-unsafe-swiftshader",
                     "disable-background-networking", "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.folder = folder
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def open(self, width: int, height: int, phone: bool) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        self.browser.get((self.folder / "index.html").as_uri())

    def __getitem__(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def expect(self, what: str, holds: Callable[[], object]) -> None:
        WebDriverWait(self.browser, 40, 0.05).until(lambda _: holds(), what)
        print(f"ok: {what}", flush=True)

    def pixels(self, colour: Colour) -> int:
        picture = Image.open(io.BytesIO(self["#canvas"].screenshot_as_png)).convert("RGB")
        return sum(colour(*pixel) for pixel in picture.getdata())

    def keep_picture(self, name: str) -> None:
        self.browser.save_screenshot(str(self.folder.parent / f"web-{name}.png"))

    def keeps_running(self) -> None:
        frames = int(self["#canvas"].get_attribute("data-frames"))
        self.expect("it keeps running", lambda: int(self["#canvas"].get_attribute("data-frames")) > frames + 2)

    def drop(self, file: Path) -> None:
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for stage in ("dragEnter", "dragOver", "drop"):
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": stage, "x": 200, "y": 200, "data": data})

    def touch(self, stage: str, selector: str, *offsets: tuple[int, int]) -> None:
        box = self[selector].rect
        points = [{"x": box["x"] + box["width"] / 2 + x, "y": box["y"] + box["height"] / 2 + y, "id": i}
                  for i, (x, y) in enumerate(offsets)]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": stage, "touchPoints": points})

    def tap(self, selector: str) -> None:
        self.touch("touchStart", selector, (0, 0))
        self.touch("touchEnd", selector)


def use_playground(page: Page) -> None:
    page.expect("the knight is drawn", lambda: page.pixels(shirt) > 300)
    ActionChains(page.browser).key_down("f").perform()
    page.expect("F dances", lambda: page["#status"].text == "dance")
    page.keep_picture("playground")
    ActionChains(page.browser).key_up("f").perform()
    page.expect("and ends the dance", lambda: page["#status"].text != "dance")


def use_gallery(page: Page) -> None:
    def particles() -> int:
        return int(page["#status"].text.split()[0])

    page["#tab-1"].click()
    page.keeps_running()
    for name in [option.get_attribute("value") for option in Select(page["#effect"]).options]:
        Select(page["#effect"]).select_by_value(name)
        page.expect(f"{name} plays", lambda: "particles" in page["#status"].text and particles() > 0 and not page["#error"].text)
    Select(page["#effect"]).select_by_value("campfire")
    page.expect("the campfire burns", lambda: page.pixels(orange) > 2500)
    page.keep_picture("gallery")
    page["#parameters input"].send_keys(Keys.HOME)
    page.expect("without fuel it dies down", lambda: page.pixels(orange) < 300)

    page["#json"].send_keys(Keys.CONTROL, "a")
    page["#json"].send_keys('{"version": 1, "layers": [{"name": "<b>", "emiter": {}}]}')
    page.expect("a bad edit is explained", lambda: "emiter" in page["#error"].text and "line 1" in page["#error"].text)
    page.keep_picture("bad_edit")
    page.keeps_running()
    page["#json"].send_keys(Keys.BACKSPACE * len('"emiter": {}}]}'), '"emitter": {"rate": 20, "position": [0, 0.7, 0], "start": {"size": 0.5, "color": [0, 1, 0, 1]}}}]}')
    page.expect("a good edit plays", lambda: not page["#error"].text and page.pixels(green) > 2000)


def use_viewer(page: Page) -> None:
    page.drop(SEEDS / "triangle.gltf")
    page.expect("a dropped model is drawn", lambda: page.pixels(purple) > 3000)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "<i>.glb").write_bytes(b"glTF\2\0\0\0")
        page.drop(Path(folder) / "<i>.glb")
        page.expect("a bad file is explained, and the last model stays", lambda: "<i>.glb" in page["#error"].text and page.pixels(purple) > 3000)
    page.keeps_running()
    page["#file"].send_keys(str(SEEDS / "arm.bvh"))
    page.expect("a chosen take shows its bones", lambda: page.pixels(purple) == 0 and page.pixels(orange) > 50)
    page.keep_picture("viewer")


def use_phone(page: Page) -> None:
    page.expect("the knight is drawn on a phone", lambda: page.pixels(shirt) > 200)
    page.expect("nothing sticks out", lambda: page.browser.execute_script("return document.documentElement.scrollWidth") == 360)
    page.touch("touchStart", "[data-key=F]", (0, 0))
    page.expect("a touch dances", lambda: page["#status"].text == "dance")
    page.touch("touchEnd", "[data-key=F]")
    page.expect("and its end stands", lambda: page["#status"].text == "idle")
    page.touch("touchStart", "#stick", (0, -35))
    page.expect("the stick walks", lambda: page["#status"].text == "go")
    page.keep_picture("phone_playground")
    page.touch("touchEnd", "#stick")
    page.tap("#tab-2")
    page.expect("a tap opens the viewer", lambda: page["#panel-2"].is_displayed() and page.pixels(shirt) > 500)
    near = page.pixels(shirt)
    page.touch("touchStart", "#canvas", (-120, 0), (120, 0))
    page.touch("touchMove", "#canvas", (-80, 0), (80, 0))
    page.touch("touchEnd", "#canvas")
    page.expect("a pinch zooms out", lambda: 0 < page.pixels(shirt) < near * 0.6)
    page.tap("#tab-1")
    page.expect("a tap opens the effects", lambda: page.pixels(orange) > 1000)
    page.keep_picture("phone_gallery")


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    size = sum(file.stat().st_size for file in folder.iterdir())
    assert size < 5_000_000, f"the page has {size} bytes"
    page = Page(folder)
    try:
        page.open(1000, 560, phone=False)
        for use in (use_playground, use_gallery, use_viewer):
            use(page)
        page.open(360, 700, phone=True)
        use_phone(page)
    finally:
        page.keep_picture("last")
        faults = [line["message"] for line in page.browser.get_log("browser") if "GPU stall" not in line["message"]]
        page.browser.quit()
        print(*faults[:20], sep="\n")
    assert not faults, "the console has messages"
    print(f"the page has {size} bytes")


if __name__ == "__main__":
    main()
