"""`make picture`: the README's moving picture, taken from the real app."""

import io
from pathlib import Path

from PIL import Image

from benchmarks.browsing import tab_on
from tests.serving import Served

TARGET = Path(__file__).parents[1] / "docs" / "playground.webp"
SLOW_CLOCK = "{ const now = performance.now.bind(performance); performance.now = () => now() / 4; }"


def main() -> None:
    shots: list[tuple[Image.Image, int]] = []
    with Served() as app, tab_on(app) as tab:

        def shoot(milliseconds: int) -> None:
            shots.append((Image.open(io.BytesIO(tab.page.screenshot())), milliseconds))

        # The page's clock is slowed, so that screenshots can follow a glide.
        tab.go("/?dataset=moons&alpha=0.4").page.evaluate(SLOW_CLOCK)
        for step in range(2):
            tab.at_step(step)
            shoot(2400)
            tab.settled().frames_later(30)
            tab.key("ArrowRight")
            while tab.step == step:
                shoot(50)
        tab.go("/?layers=forces&speed=60")
        shoot(2600)
        tab.key("Space")
        for _ in range(20):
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
