import shlex
import sys

import pytest

from explorer.encoders import extra


@pytest.mark.parametrize("has_pip", [True, False])
def test_an_installed_wheel_gets_a_command_for_its_own_python(monkeypatch, has_pip):
    python = "/home/kim/내 도구/bin/python"
    monkeypatch.setattr(sys, "prefix", "/home/kim/내 도구")
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(extra, "find_spec", lambda name: has_pip)
    install = [python, "-m", "pip", "install"] if has_pip else ["uv", "pip", "install", "--python", python]
    assert shlex.split(extra.install_command()) == [*install, "word-embedding-explorer[contextual]"]
