"""Fuzzes the link reader: any input gives request fields or an InputError.

pip install atheris
python -m tests.fuzz.links -max_total_time=120 -max_len=2000
"""

import json
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app"]):
    from app.data import Limits
    from app.problems import InputError
    from app.sharing.packing import from_fragment, inflate, unpack
    from app.sharing.state import request_fields


def open_link(data):
    # Few changed fragments pass the checksum, so JSON is also taken as if it had.
    with suppress(InputError):
        inflated = data if data.startswith(b"{") else inflate(from_fragment(data.decode(errors="replace")))
        json.dumps(request_fields(unpack(inflated), Limits()), ensure_ascii=False).encode()


def main():
    links = json.loads((Path(__file__).parent.parent / "sharing/version1/links.json").read_bytes())
    with tempfile.TemporaryDirectory() as corpus:
        for name, link in links.items():
            Path(corpus, name).write_text(link["fragment"])
            Path(corpus, f"{name}.json").write_bytes(zlib.decompress(from_fragment(link["fragment"])[1:]))
        atheris.Setup([*sys.argv, corpus], open_link)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
