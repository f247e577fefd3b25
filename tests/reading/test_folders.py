import unicodedata
import zipfile

import pytest

from explorer.corpus.reading import preview

FILES = {
    "긍정/2.txt": "정말 재미있는 영화\n또 보고 싶다",
    "긍정/10.txt": "배우들의 연기가 좋았다",
    "부정/후기.MD": "지루해서 잠이 들었다",
}


def assert_reviews(documents):
    assert list(documents.texts) == list(FILES.values())
    assert [f"{documents.label(index)}/{documents.title(index)}" for index in range(3)] == list(FILES)


def test_a_folder_gives_a_document_a_file_with_labels_and_titles(tmp_path, write, read):
    for (name, text), encoding in zip(FILES.items(), ["utf-8", "cp949", "utf-16"], strict=True):
        write(unicodedata.normalize("NFD", f"reviews/{name}"), text, encoding)
    assert_reviews(read(tmp_path / "reviews"))
    assert_reviews(read(*sorted((tmp_path / "reviews").iterdir())))
    by_line = read(tmp_path / "reviews", document_per="line")
    assert list(by_line.columns["file"]) == ["2.txt", "2.txt", "10.txt", "후기.MD"]


def test_files_that_give_no_text_are_counted(tmp_path, write, read):
    files = {"a.txt": "some words", "51060": "no extension", "b.txt": "", "c.txt": bytes(range(256)) * 9}
    files |= {"d.pdf": "%PDF-1.7", "e.png": b"\x89PNG", ".DS_Store": b"\0", ".git/HEAD": "ref", "~$a.xlsx": b"lock"}
    files["f.txt"] = "これは日本語の文章です。今日は天気がいいですね。".encode("shift_jis")
    for name, content in files.items():
        write(name, content)
    documents = read(tmp_path)
    assert list(documents.texts) == ["no extension", "some words"]
    assert documents.skipped == {"empty": 1, "not_text": 2, "other_format": 2}


@pytest.mark.parametrize("system", ["flagged", "cp949", "macos"])
def test_zip_archives(tmp_path, read, system):
    path = tmp_path / "reviews.ZIP"
    encoded = {
        name: unicodedata.normalize("NFD", name).encode() if system == "macos" else name.encode("cp949")
        for name in FILES
    }
    # zipfile flags every name outside ASCII as UTF-8, so the others go in over a placeholder.
    placeholders = {name: letter * len(encoded[name]) for name, letter in zip(FILES, "XYZ", strict=True)}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in FILES.items():
            archive.writestr("top/" + (name if system == "flagged" else placeholders[name]), text)
        archive.writestr("__MACOSX/top/a.txt", "resource fork")
        archive.writestr("top/.hidden.txt", "hidden")
    for name in FILES:
        path.write_bytes(path.read_bytes().replace(placeholders[name].encode(), encoded[name]))
    documents = read(path)
    assert_reviews(documents)
    assert documents.skipped == {}


def test_an_archive_of_one_file_reads_like_that_file(tmp_path, read):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "one\ntwo")
    assert list(read(tmp_path / "a.zip").texts) == ["one", "two"]


def test_tables_with_the_same_columns_are_appended(write, read):
    paths = [
        write("1.xlsx", [["뉴스 식별자", "Body"], ["01100101.20230531100", "첫 번째 기사 본문"]]),
        write("2.xlsx", [["뉴스 목록"], ["BODY", "뉴스 식별자"], ["두 번째 기사 본문", "02100201.20230601000"]]),
        write("3.csv", "뉴스 식별자;body\n007;세 번째 기사 본문", "cp949"),
    ]
    documents = read(*paths, paths[0])
    assert list(documents.texts) == [f"{order} 번째 기사 본문" for order in "첫두세"]
    assert list(documents.columns["뉴스 식별자"]) == ["01100101.20230531100", "02100201.20230601000", "007"]
    assert list(documents.columns["file"]) == ["1.xlsx", "2.xlsx", "3.csv"]


def test_a_table_without_the_text_column(tmp_path, write, read, refusal):
    other = write("sample_submission.csv", "id,label\n1,0\n2,0\n3,0")
    train = write("train.csv", "id,text,file\n1,The first review,a\n2,The second review,b")
    documents = read(tmp_path)
    assert (len(documents), documents.skipped) == (2, {"other_columns": 3})
    assert (documents.columns["file"][0], documents.title(0)) == ("a", "train.csv")
    assert "sample_submission.csv has no column called text" in refusal(train, other)


def test_an_index_does_not_lead_a_folder_of_texts(tmp_path, write, read):
    for name, text in FILES.items():
        write(name, text)
    write("index.csv", "name,year\n2.txt,2020\n10.txt,2021")
    documents = read(tmp_path)
    assert_reviews(documents)
    assert (documents.skipped, preview([tmp_path]).is_table) == ({"other_columns": 2}, False)


def test_a_link_back_up_is_followed_once(tmp_path, write, read):
    write("a.txt", "some words")
    try:
        (tmp_path / "loop").symlink_to(tmp_path)
    except OSError:
        pytest.skip("this account may not make links")
    assert len(read(tmp_path)) == 1
