import json
import os
import pty
import shlex
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

import app as roclab
from app.commands import roclab as command
from app.data.examples import examples
from app.options import Options
from tests import servers

ASAH = str(servers.ROOT / "app/data/examples/asah.csv")


def shell(*arguments, **options):
    return CliRunner().invoke(command, ["analyze", *arguments], catch_exceptions=False, **options)


@pytest.mark.parametrize("example", examples())
def test_python_the_shell_and_the_api_give_equal_numbers(client, example):
    result = roclab.analyze(example=example, replicates=100)
    served = client.post("/api/v1/analysis", json={"example": example, "replicates": 100, "panels": result.panels})
    printed = shell("--example", example, "--replicates", "100", "--json", *(f"--panels={p}" for p in result.panels))
    assert len(served.json) > 15
    assert printed.stdout_bytes == served.data + b"\n"
    assert result.to_dict(*result.panels) == served.json


def test_the_summary_is_readable():
    lines = shell(ASAH, "--label-column", "outcome", "--score-columns", "s100b").stdout.splitlines()
    assert lines[0].startswith("AUC 0.731 · 95% CI 0.619–0.820 · s100b · 113 cases · Positive: “Poor”")
    assert ["Best", "cut-off", "s100b", "≥", "0.22"] in [line.split() for line in lines]
    assert max(map(len, lines)) <= 100


def test_a_dash_is_standard_input():
    printed = shell("-", "--json", "--direction", "lower", input="label;score\n0;0,1\n0;0,4\n1;0,35\n1;0,8\n")
    assert json.loads(printed.stdout)["summary"]["auc"] == 0.25


def test_a_refusal_names_the_option_that_answers_it():
    table = "y,score\nno relapse x,1\nrelapse y,2\nno relapse x,3\nrelapse y,4\n"
    refused = shell("-", "--json", input=table)
    assert (refused.exit_code, refused.stdout) == (2, "")
    offered = refused.stderr.splitlines()[-1]
    assert offered == "  --positive 'relapse y'"
    assert json.loads(shell("-", "--json", *shlex.split(offered), input=table).stdout)["summary"]["auc"] == 0.75
    assert "--min-sensitivity" in shell("--example", "ten", "--min-sensitivity", "x").stderr


def test_it_saves_exports_by_their_names(client, tmp_path):
    shell("--example", "ten", "--save", str(tmp_path / "points.csv"), "--save", str(tmp_path / "report.xlsx"))
    served = client.post("/api/v1/exports/points.csv", json={"example": "ten"})
    assert (tmp_path / "points.csv").read_bytes() == served.data
    assert (tmp_path / "report.xlsx").read_bytes().startswith(b"PK")
    shell("--example", "ten", "--save", str(tmp_path / "new/paper.xlsx"))
    assert (tmp_path / "new/paper.xlsx").read_bytes().startswith(b"PK")
    assert "Could not open" in shell("--example", "ten", "--save", str(tmp_path / "points.csv/points.csv")).stderr


@pytest.mark.parametrize("file", ["data.csv", "-"])
def test_an_export_never_replaces_the_data(tmp_path, file):
    (data := tmp_path / "data.csv").write_text(text := "id,y,score\n1,0,1.5\n2,1,2.5\n")
    command = [sys.executable, "-m", "app", "analyze", file if file == "-" else data, "--save", data]
    with data.open() as piped:
        done = subprocess.run(command, cwd=servers.ROOT, stdin=piped, capture_output=True, text=True, check=False)
    assert (done.returncode, data.read_text()) == (2, text)
    assert "somewhere else" in done.stderr


def test_lists_beside_a_file_are_not_ignored():
    refused = shell(ASAH, "--labels", "outcome", "--scores", "ndka")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "label_column" in refused.stderr


def test_other_markers_are_pointed_to_unless_they_are_shown():
    assert "For all of them: --panels markers" in shell("--example", "asah-table").stdout
    assert "For all of them" not in shell("--example", "asah-table", "--panels", "markers").stdout


def test_a_threshold_may_be_a_grades_name():
    by_name, by_rank = (shell("--example", "loans", "--threshold", given, "--json") for given in ("B", "2"))
    assert json.loads(by_name.stdout) == json.loads(by_rank.stdout)


def test_the_help_has_the_fields_own_descriptions():
    text = " ".join(shell("--help", terminal_width=1000, max_content_width=1000).stdout.split())
    for name in ("label_column", "ci_method", "combine", "replicates"):
        assert f"--{name.replace('_', '-')} " in text
        assert Options.model_fields[name].description in text


def test_a_column_name_cannot_command_the_terminal():
    printed = shell("--labels", "0\n1\n1", "--scores", "\x1b[2Jscore\n1\n2\n3", color=True)
    assert "[2Jscore" in printed.stdout
    assert "\x1b" not in printed.stdout


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_long_work_shows_a_progress_bar_only_at_a_terminal(at_a_terminal):
    reader, writer = pty.openpty() if at_a_terminal else os.pipe()
    code = "import app.local.shell as shell; shell.QUIET_SECONDS = 0; shell.analyze()"
    arguments = ["--example", "asah", "--panels", "bootstrap", "--json"]
    printed = subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=servers.ROOT, stderr=writer)
    os.write(writer, b".")
    shown = os.read(reader, 100_000)
    os.close(reader), os.close(writer)
    assert json.loads(printed)["bootstrap"]["replicates"] == 2000
    assert (b"Calculating" in shown and b"100%" in shown) == at_a_terminal


@pytest.mark.parametrize("words", [["--port"], ["serve", "--port"]])
def test_it_serves_with_or_without_the_commands_name(words):
    port = servers.free_port()
    started = [sys.executable, "-m", "app", *words, str(port)]
    with servers.running(command=started), closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_an_analysis_in_english_loads_no_library_that_it_does_not_use():
    command = [sys.executable, "-X", "importtime", "-m", "app", "analyze", "--example", "ten"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"babel", "flask", "jinja2", "pandas", "plotly", "xlsxwriter"}
