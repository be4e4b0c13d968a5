"""`make picture`: the README's moving picture, taken from the real app."""

import io
from pathlib import Path

from PIL import Image

from benchmarks.browsing import tab_on
from tests.serving import Served

TARGET = Path(__file__).parents[1] / "docs" / "playground.webp"


def main() -> None:
    shots: list[tuple[Image.Image, int]] = []
    with Served() as app, tab_on(app) as tab:

        def shoot(milliseconds: int) -> None:
            shots.append((Image.open(io.BytesIO(tab.page.screenshot())), milliseconds))

        tab.go()
        for step in range(4):
            tab.at_step(step)
            shoot(2200)
            tab.page.keyboard.press("ArrowRight")
        tab.page.get_by_label("Speed").select_option("60")
        tab.page.keyboard.press("Space")
        for _ in range(24):
            tab.past_step(tab.step + 4)
            shoot(140)
        tab.pick("Jump", "Go to the end")
        tab.page.locator(".lvq-chart .main-svg").first.wait_for()
        tab.page.mouse.move(0, 0)
        shoot(2200)
    first, *rest = (image for image, _ in shots)
    first.save(TARGET, save_all=True, append_images=rest, duration=[time for _, time in shots], loop=0, quality=70)
    print(f"Wrote {TARGET.name}: {TARGET.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
