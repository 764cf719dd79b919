"""The process around the command: its standard streams, and its first and last moments."""

import gc
import os
import sys


def main() -> None:
    gc.set_threshold(200_000)  # results are many small values without cycles
    os.environ.pop("NUMBA_DISABLE_JIT", None)  # it is meant for debugging the user's own programs
    _prepare_streams()
    try:
        from fcamine.cli.app import app

        app(prog_name="fcamine")
    except KeyboardInterrupt:  # while it was still loading
        sys.exit(130)
    except OSError as error:  # as when the help is written to a full disk
        sys.exit(f"Error: {error}")
    finally:
        _drop_unwritten_output()
        gc.freeze()  # or Python would search all objects once more, on its way out


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    if getattr(sys.stdout, "write_through", False):  # PYTHONUNBUFFERED, which allows short writes
        sys.stdout = os.fdopen(
            sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, closefd=False
        )


def _drop_unwritten_output() -> None:
    """After a closed pipe or a full disk, Python would try again at exit, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
