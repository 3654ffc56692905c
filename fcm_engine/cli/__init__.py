"""The `fcm` command."""

import gc
import sys
from collections.abc import Sequence

BAD_INPUT = 2
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command with these arguments, or else the process's, and returns its exit code."""
    if arguments is not None:
        return _run(list(arguments))
    # Searching the libraries for garbage, as they load and at exit, takes a sixth of a short run.
    gc.set_threshold(100_000)
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:  # while the libraries load
        return _INTERRUPTED
    finally:
        gc.freeze()


def _run(arguments: list[str]) -> int:
    from fcm_engine.cli import commands, console
    from fcm_engine.cli.arguments import parse
    from fcm_engine.core.monitor import Cancelled
    from fcm_engine.core.notices import InputError
    from fcm_engine.core.wording import tr

    try:
        given = parse(arguments)
        with console.watched(quiet=given.quiet) as monitor:
            commands.COMMANDS[given.command](given, monitor)
    except SystemExit as request:  # --help and --version
        return int(request.code or 0)
    except InputError as error:
        console.complain(str(error))
        return BAD_INPUT
    except MemoryError:
        console.complain(tr("There is not enough memory. Use fewer rows, columns or clusters."))
        return BAD_INPUT
    except KeyboardInterrupt, Cancelled:
        console.complain(tr("Stopped."))
        return _INTERRUPTED
    return 0
