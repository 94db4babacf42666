"""`python -m solo` is the same as `solo`."""

from solo.cli import main

raise SystemExit(main())
