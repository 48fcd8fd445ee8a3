"""Keeps the fuzzer's table in step with the tools, without building the fuzzer."""

import re
import shutil

from harness import EXAMPLE_DATA, ROOT, run

FUZZ = ROOT / "tests" / "fuzz"
COMMANDS = re.findall(r"^[a-z]\S* +\S+ +(.*)", (FUZZ / "targets").read_text(), re.M)


def test_each_command_takes_its_seeds():
    shutil.copytree(EXAMPLE_DATA, ".", dirs_exist_ok=True)
    run(str(FUZZ / "seeds"))
    for command in COMMANDS:
        assert run(command).stdout, command


def test_each_format_has_a_target():
    table = (ROOT / "lib" / "import" / "formats.c").read_text()
    formats = set(re.findall(r'{"([\w-]+)", import_', table))
    assert formats == {line.split()[1] for line in COMMANDS if line.startswith("to-tsv")}
