"""Pause Python's garbage collector in work that makes millions of objects and no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Its searches through them would take up to a third of the time."""
    collects = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collects:
            gc.enable()


def skip_young_collections() -> None:
    """Leave all objects to the next full collection, which spares two searches through them."""
    if not gc.get_freeze_count():  # what the program has frozen must stay so
        gc.freeze()
        gc.unfreeze()


def extend_freeze() -> None:
    """Spare the collector what is there now as well, but only in a program that freezes."""
    if gc.get_freeze_count():
        gc.freeze()
