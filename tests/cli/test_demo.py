from concurrent.futures import ThreadPoolExecutor

from explorer.cli import main


def test_the_korean_sample_answers_the_capital_analogy_for_five_seeds(run, capsys, tmp_path):
    def train(seed):
        assert main(["train", "sample:ko-wiki", "--seed", str(seed), "--out", str(tmp_path / f"{seed}.embx")]) == 0
        return tmp_path / f"{seed}.embx"

    with ThreadPoolExecutor() as pool:
        projects = list(pool.map(train, range(1, 6)))
    capsys.readouterr()
    assert [run("neighbors", path, "한국 - 서울 + 도쿄")[0]["word"] for path in projects] == ["일본"] * 5
