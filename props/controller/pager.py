"""Which page of a scene is on the screen. That is not part of the game, and is not saved."""

from collections.abc import Sequence

from props.model.fields import SECOND
from props.model.scene import Notice, Scene
from props.screen.draw import pages

PAGE_TIME = 4 * SECOND


class Pager:
    """A notice's pages wait for `go`. Any other scene's take turns, since `go` has a job there."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.deadline: int | None = None
        self._pages: Sequence[bytes] = [bytes(1024)]
        self._page = 0

    @property
    def frame(self) -> bytes:
        return self._pages[min(self._page, len(self._pages) - 1)]

    def show(self, scene: Scene, now: int) -> None:
        if scene != self.scene:
            fresh = self.scene is None or scene.body != self.scene.body
            self.scene, self._pages = scene, pages(scene)
            if fresh:
                self._page, self.deadline = 0, None
        if len(self._pages) == 1 or isinstance(scene.body, Notice):
            self.deadline = None
        elif self.deadline is None:
            self.deadline = now + PAGE_TIME
        elif now >= self.deadline:
            self._page, self.deadline = (self._page + 1) % len(self._pages), now + PAGE_TIME

    def takes_go(self) -> bool:
        """Turns a notice's page, if it has another. Otherwise the press is the console's."""
        if self.scene is None or not isinstance(self.scene.body, Notice):
            return False
        more = self._page + 1 < len(self._pages)
        self._page = self._page + 1 if more else 0  # the next notice may read the same
        return more
