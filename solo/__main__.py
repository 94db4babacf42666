"""`python -m solo` is the same as `solo`."""

from solo.cli import run

raise SystemExit(run())
