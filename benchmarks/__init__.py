"""Timings beside the peers. `python -m benchmarks [NAME ...]` runs each module's `run()`."""
