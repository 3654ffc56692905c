"""How kernels are compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_path

# Kernels allocate nothing, so they run without reference counts, which threads would contend for.
_FLAGS = {"nogil": True, "error_model": "numpy", "_nrt": False}

stage = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_FLAGS)
inline = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **_FLAGS)


def _cache_folder() -> str:
    # numba only notices edits to an entry point's own file, so the folder is named after them all.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    base = numba.config.CACHE_DIR or user_cache_path("fcm-workbench", appauthor=False)
    return str(Path(base, "kernels", hashlib.sha256(sources).hexdigest()[:16]))


def entry_point(*argument_types: Any) -> Callable[[Callable[..., None]], Any]:
    """Compiles for one signature, so that read-only or strided input never compiles again."""

    def compile_now(function: Callable[..., None]) -> Any:
        kernel = numba.njit(no_cfunc_wrapper=True, **_FLAGS)(function)
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_folder()
        with suppress(RuntimeError):  # No folder is writable: compile at each launch.
            kernel.enable_caching()
        numba.config.CACHE_DIR = users_folder
        kernel.compile(numba.void(*argument_types))
        kernel.disable_compile()
        return kernel

    return compile_now
