"""Closing an evening, and recalling the last."""

from solo.core.declare import command
from solo.errors import Refusal
from solo.notebook import evenings
from solo.notebook.commands.exporting import VAULT, update_vault
from solo.notebook.open_campaign import Evening
from solo.notebook.running_line import RunningLine


@command("end", "Story", use="story")
def end(running: RunningLine, note: str = "") -> None:
    """Close the evening and sum it up. A note is shown when you next open the campaign.

    With /rule vault on, it also updates the notes that /export --split wrote.

    /end Ask the ferryman about the key
    """
    evening = running.the(Evening)
    if evening.ended and not note:
        raise Refusal(f"Evening {evening.number} has ended. Write anything to begin the next, or /quit.")
    running.foresee(cost=f"closes evening {evening.number}")
    if not evening.ended:
        running.show(*evenings.sum_up(running))
    evening.ended, evening.note = True, note
    running.data = {"evening": evening.number, "note": note}
    if note:
        running.say(f"For next time: {note}")
    if VAULT.on(running):
        update_vault(running)


@command("recap", "Story", use="view", aliases=("previously",))
def recap(running: RunningLine) -> None:
    """Show where things stand: who is where, open threads, the last lines written and your note."""
    running.show(*evenings.previously(running))
