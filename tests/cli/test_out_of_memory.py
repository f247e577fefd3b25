from explorer.cli import questions


def test_memory_that_runs_out_is_a_message(project, refusal, monkeypatch):
    monkeypatch.setattr(questions, "answer", lambda *_: bytearray(1 << 62))
    assert "memory ran out" in refusal("neighbors", project, "cat")
