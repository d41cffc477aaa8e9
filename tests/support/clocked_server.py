"""`freecell-server` with its dates read from the file that TEST_CLOCK names."""

import os
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from service.main import main
from worker.features import dates


def now(_zone):
    return datetime.fromisoformat(Path(os.environ["TEST_CLOCK"]).read_text())


if __name__ == "__main__":
    dates.datetime = SimpleNamespace(now=now, combine=datetime.combine)
    main()
