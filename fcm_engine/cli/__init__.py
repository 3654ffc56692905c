"""The `fcm` command."""

import sys
from collections.abc import Sequence

BAD_INPUT = 2
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:  # while the libraries load
        return _INTERRUPTED


def _run(arguments: list[str]) -> int:
    from fcm_engine.cli import commands, console
    from fcm_engine.cli.arguments import parse
    from fcm_engine.monitor import Cancelled
    from fcm_engine.notices import InputError
    from fcm_engine.wording import tr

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
    except (KeyboardInterrupt, Cancelled):
        console.complain(tr("Stopped."))
        return _INTERRUPTED
    return 0
