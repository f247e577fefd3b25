import pytest


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_korean_sample_answers_the_capital_analogy(run, tmp_path, seed):
    run("train", "sample:ko-wiki", "--seed", seed, "--out", tmp_path / "wiki.embx")
    assert run("neighbors", tmp_path / "wiki.embx", "한국 - 서울 + 도쿄")[0]["word"] == "일본"
