"""Timings beside the peers. `python -m benchmarks [NAME ...]` runs each module's `run()`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the server runs
