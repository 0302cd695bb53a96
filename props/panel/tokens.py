"""Who may come in: one token for the operator and one for the table display."""

import os
import secrets
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from tempfile import mkstemp

VARIABLE = "ENGINEROOM_TOKEN"


class Holder(StrEnum):
    OPERATOR = "operator"
    TABLE = "table"


def _new_token() -> str:
    return secrets.token_urlsafe(18)


class Tokens:
    """Kept in the state folder, and read at each use, so that a renewal takes effect at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.given = os.environ.get(VARIABLE, "").strip()
        self._known: dict[Holder, str] = {}

    def __getitem__(self, holder: Holder) -> str:
        """Empty if there is none."""
        if holder is Holder.OPERATOR and self.given:
            return self.given
        with suppress(OSError):  # on a failing disk, the last one known goes on working
            if saved := self._file(holder).read_text("ascii", "ignore").strip():
                self._known[holder] = saved
        return self._known.get(holder, "")

    def holder_of(self, offered: str) -> Holder | None:
        for holder in Holder:
            if offered and secrets.compare_digest(offered.encode(), self[holder].encode()):
                return holder
        return None

    def create(self) -> None:
        for holder in Holder:
            if not self[holder]:
                try:
                    self.renew(holder)
                except OSError:  # a full or read-only disk must not cost the operator the panel
                    self._known[holder] = _new_token()

    def renew(self, holder: Holder) -> None:
        descriptor, draft = mkstemp(dir=self.folder)  # only its owner can read it
        with os.fdopen(descriptor, "w") as file:
            file.write(_new_token() + "\n")
            file.flush()
            os.fsync(descriptor)
        if os.geteuid() == 0:  # under sudo, the service must still read it
            folder = self.folder.stat()
            os.chown(draft, folder.st_uid, folder.st_gid)
        Path(draft).replace(self._file(holder))

    def _file(self, holder: Holder) -> Path:
        return self.folder / f"{holder}.token"
