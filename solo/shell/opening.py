"""Opening the campaign that a shell command names."""

from argparse import Namespace
from contextlib import closing
from typing import TypeVar

from solo.notebook.open_campaign import OpenCampaign
from solo.paths import Home
from solo.shell.printing import progress_bar, warn

C = TypeVar("C", bound=OpenCampaign)


def opened(kind: type[C], arguments: Namespace, name: str) -> closing[C]:
    campaign = kind.open(Home(arguments.home), name, seed=arguments.seed, progress=progress_bar("Opening"))
    warn(f"Warning: {warning}" for warning in campaign.log.warnings)
    return closing(campaign)
