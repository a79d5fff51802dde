"""Saved figures are drawn by programs that know less of SVG than a browser does."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from app.charts import Axis, Chart, Series
from app.exports.figure_file import figure_svg

SIDE = 680
COMMANDS = {
    # Left to choose, ImageMagick may hand the file to another program.
    "ImageMagick": ["convert", "msvg:figure.svg", "-resize", f"{SIDE}x{SIDE}!", "-depth", "8", "figure.ppm"],
    "MuPDF": ["mutool", "draw", "-f", "-w", str(SIDE), "-h", str(SIDE), "-o", "figure.ppm", "figure.svg"],
}


def reads_svg(program):
    """Debian ships ImageMagick's SVG reader and its default font apart from it."""
    sample = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="8">x</text></svg>'
    if not shutil.which(program) or program != "convert":
        return bool(shutil.which(program))
    return not subprocess.run([program, "msvg:-", "null:"], input=sample, capture_output=True).returncode


def numbers(text):
    return [float(word) for word in re.findall(r"[\d.]+", text)]


@pytest.fixture(params=COMMANDS)
def red_pixels(request, tmp_path):
    """Draws a square chart, and gives the x and y, in the axes' units, of each pixel that is reddish."""
    command = COMMANDS[request.param]
    if not reads_svg(command[0]):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {request.param} that reads SVG")

    def draw(series):
        svg = figure_svg(Chart("test", "", "", Axis("x"), Axis("y"), [series], "square"))
        (tmp_path / "figure.svg").write_text(svg, encoding="utf-8")
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        pixels = np.frombuffer((tmp_path / "figure.ppm").read_bytes()[-3 * SIDE**2 :], np.uint8).reshape(SIDE, SIDE, 3)
        down, across = (np.array(np.nonzero(pixels[..., 0] > pixels[..., 1] + 20.0)) + 0.5) * 340 / SIDE
        group = ElementTree.fromstring(svg)[1]
        border, shift = group.find("*[@stroke-width='0.8']").get("d"), group.get("transform")
        left, top, right, bottom = np.add(numbers(border)[:4], numbers(shift) * 2)
        return (across - left) / (right - left) * 1.05 - 0.025, (bottom - down) / (bottom - top) * 1.05 - 0.025

    return draw


def test_a_line_lies_on_its_axes_and_stops_at_their_edges(red_pixels):
    x, y = red_pixels(Series("line", [0, 1], [2, -2], color="#ff0000"))
    assert np.abs(x - (2 - y) / 4).max() < 0.015
    assert (y.min(), y.max()) == pytest.approx((-0.025, 1.025), abs=0.015)


@pytest.mark.parametrize(
    ("series", "extent"),
    [
        (Series("polygon", [0.5, 1.5, 0.5], [0.5, 0.5, 1.5], color="#ff0000"), (0.5, 1.025, 0.5, 1.025)),
        (Series("band", [0.2, 0.6], [-3, -3], y_high=[0.4, 0.4], color="#ff0000"), (0.2, 0.6, -0.025, 0.4)),
        (Series("step", [-1, 0.5], [0.9, 0.3], color="#ff0000", shaded=True), (-0.025, 0.5, 0, 0.3)),
        (Series("bars", [1], [5], color="#ff0000", size=0.4), (0.8, 1.025, 0, 1.025)),
        (Series("dots", [0.3, 1.04], [0.7, 0.5], color="#ff0000", size=2), (0.3, 0.3, 0.7, 0.7)),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
def test_every_kind_of_mark_is_cut_to_the_plot(red_pixels, series, extent):
    x, y = red_pixels(series)
    assert (x.min(), x.max(), y.min(), y.max()) == pytest.approx(extent, abs=0.015)
