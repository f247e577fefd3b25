"""Feeds damaged input to the parsers, and uses whatever they accept. Anything but a result or a UserError is a fault.

    python -m scripts.fuzz --cases 10000                    every target, from case 0
    python -m scripts.fuzz projects --first 57 --cases 1    one case again

A case follows from its target and number alone. The cases run in a child process with a cap on memory, so that a
crash, a hang and a huge allocation are reported too. With NUMBA_BOUNDSCHECK=1 the kernels check their bounds.
"""

import argparse
import bz2
import faulthandler
import gzip
import io
import json
import math
import multiprocessing
import os
import random
import re
import resource
import struct
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import xlsxwriter

from explorer.contrasting.methods import methods_paragraph
from explorer.core.messages import UserError
from explorer.core.settings import Settings, declarations
from explorer.core.texts import Texts
from explorer.core.work import Work, finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.companions import appears_with, shared_sentences
from explorer.corpus.concordance import Occurrences
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.filters import RowFilter
from explorer.corpus.user_dictionary import with_user_words
from explorer.corpus.view import View, make_view
from explorer.maps.colourings import clusters, colouring, topic_colouring
from explorer.maps.document_map import map_documents
from explorer.maps.film import make_film, ranks_over_time
from explorer.maps.relations import LENSES, Relations, find_relations
from explorer.maps.settings import MapSettings
from explorer.maps.sight import Bookmark, Sight
from explorer.maps.word_colours import colour_words, colours_of
from explorer.maps.word_map import map_words
from explorer.models.encoder import reads_text
from explorer.models.registry import MODELS
from explorer.models.result import History, Result
from explorer.models.start import settings_to_continue
from explorer.scoring.marking import mark_exam
from explorer.scoring.reading import read_exam
from explorer.scoring.reports import report_on
from explorer.space.closeness import explain_closeness
from explorer.space.documents import METRICS, embed_documents
from explorer.space.duplicates import near_duplicates
from explorer.space.finder import Finder
from explorer.space.model import IMPORTED, Model
from explorer.space.neighbours import ANALOGY_METHODS, answer
from explorer.space.predicting import predict, sample, task_of
from explorer.space.predictions import Sampling
from explorer.space.query import look_up
from explorer.space.replay import Replay
from explorer.space.topics import describe_topics, topic_shares, topic_words
from explorer.space.training import train_model
from explorer.storage.archive import MANIFEST
from explorer.storage.labelled_rows import labelled_rows
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.vectors import EXPORT_FORMATS, export_model, is_vector_file, open_vectors, written_files
from tests.kinds import WITHOUT_EXTRA
from tests.stand_ins import stand_in

MOST_BYTES = 4 << 30  # of address space
MOST_SECONDS = 120  # for a case, which may have kernels to compile
PATIENCE = 3  # seconds, after which work that still reports progress is cancelled

WORDS = ["cat", "dog", "horse", "서울", "한국", "도쿄", "k-pop", "c++", "코로나-19", "piano", "harp", "drum"]
PIECES = [
    *WORDS,
    *"+-−＋:=?,;|#\"“”'_ \t\n\r\0\\/.()[]{}%*→·ㅎ한\u1100\u0301\u2028\u00a0\ufeff\ud800😀İß٣²",
    *("::", "->", "  ", "\r\n", "0", "1", "-1", "0.5", "1,5", "1e99", "1e-99", "nan", "inf", "9" * 30, "<b>", "score"),
]
NUMBERS = [0, 1, -1, 2, 3, 7, 255, 256, 10_000, 2**31 - 1, 2**31, 2**32, 2**63 - 1, 2**63, 10**30, 10**400]
FRACTIONS = [0.0, 0.5, -1.0, 1e-45, 1e-30, 1e-20, 1e9, 9e14, 1e20, 3e38, 1e300, float("inf"), float("nan")]
NAMES = ["", "a\nb", "\ud800", "{0}", "label", "topic", "sum", "output", "pca", "words", "documents", IMPORTED, *MODELS]


def attempt(work: Work[Any]) -> Any:
    """As a person would wait for it. None if it is refused, or cancelled for taking long."""
    deadline = time.process_time() + PATIENCE
    with suppress(UserError), closing(work):
        try:
            while time.process_time() < deadline:
                next(work)
        except StopIteration as end:
            return end.value
    return None


# Sound input, to be damaged.


@cache
def sound_view() -> View:
    chance = random.Random(0)
    texts = Texts.of(" ".join(chance.choices(WORDS, k=7)) + f"\nthe rare{row} cat" for row in range(24))
    columns = {"label": Texts.of("ab" * 12), "rating": Texts.of(map(str, range(24)))}
    documents = Documents("rows", texts, columns, ("text",), "label", skipped={"empty": 1})
    corpus = Corpus(documents, finish(analyse(texts, AnalysisSettings("spaces", ("the cat",)))))
    filters = (RowFilter("rating", low="1"),)
    return finish(
        make_view(corpus, Cleaning(min_count=2, stop_words=("the",), synonyms=(("dog", "pup"),), filters=filters))
    )


@cache
def sound_model(kind: str) -> Model:
    view = sound_view()
    if kind == IMPORTED:
        vectors = sound_model("skipgram").word_vectors
        return Model(Result(kind, Settings(), view.vocabulary, History.without_epochs(0.0), vectors), None)
    if kind not in WITHOUT_EXTRA:
        return stand_in(kind, view)
    return Model(finish(MODELS[kind].train(view, quick(MODELS[kind].settings_type(), dim=4))), view)


def quick(settings: Any, **more: int) -> Any:
    names = {each.name for each in declarations(type(settings))}
    return replace(
        settings, **{name: value for name, value in {"epochs": 2, "threads": 1, **more}.items() if name in names}
    )


@cache
def sound_project(kind: str) -> dict[str, bytes]:
    """The members of its archive."""
    model, view, rng = sound_model(kind), sound_view(), np.random.default_rng(0)
    relations = Relations(
        "axes", "cat - dog", "서울 - 한국", "harp drum", "cat dog, harp drum", "cat dog harp", "cat", ("dog",)
    )
    sight = Sight("cat - dog + 서울", "words", MapSettings(), "label", relations, ("cat",), "add", 2)
    isolated = replace(sight, map_settings=MapSettings("pca", only_words=("cat", "dog"), only_documents=(1, 2, 3)))
    replay = Replay(np.arange(3.0), rng.integers(-127, 127, (3, 6, 4), np.int8), model.vocabulary)
    project = Project(
        {view.corpus: view.cleaning},
        (model,),
        {model: rng.random((len(model.vocabulary), 2), "f")},
        view.corpus,
        model,
        sight,
        document_layouts={model: rng.random((23, 2), "f")},
        replays={model.result: replay} if model.has_words else {},
        bookmarks=(Bookmark("first", model.result, isolated, (0.0, 0.0, 1.0)),),
    )
    finish(save_project(project, Path("sound.embx")))
    return unzipped(Path("sound.embx").read_bytes())


@cache
def sound_vector_files() -> list[dict[str, bytes]]:
    model, found = sound_model("skipgram"), []
    for name, format in EXPORT_FORMATS.items():
        finish(export_model(model, path := Path("vectors" + format.suffix), name))
        found.append({each.name: each.read_bytes() for each in written_files(path, name)})
        for each in found[-1]:
            Path(each).unlink()
    words, matrix = model.vocabulary.words, np.vstack([model.word_vectors] * 2)
    fasttext = struct.pack("<3i24x4i12x2i12xq", 793712314, 12, 4, 2, len(words), 2, 3, len(words), len(words), -1)
    fasttext += b"".join(word.encode() + bytes(10) for word in words) + struct.pack("<?2q", False, *matrix.shape)
    glove = found[0]["vectors.txt"].partition(b"\n")[2]
    return [*found, {"vectors.bin": fasttext + matrix.tobytes()}, {"glove.txt": glove}]


@cache
def sound_exams() -> list[dict[str, bytes]]:
    pairs = [(WORDS[row], WORDS[row * 5 % 11], row / 2) for row in range(10)]
    analogies = [" ".join(WORDS[row : row + 4]) for row in range(8)]
    with xlsxwriter.Workbook(sheet := io.BytesIO()) as book:
        page = book.add_worksheet()
        for row, cells in enumerate(pairs):
            page.write_row(row, 0, cells)
    texts = {
        "analogies.txt": "\n".join([": one", *analogies[:4], ": two", *analogies[4:]]),
        "analogies.csv": "\n".join(["type,a,b,c,answer", *("one," + each.replace(" ", ",") for each in analogies)]),
        "pairs.csv": "\n".join(["id,word1,word2,score", *(f"{at},{a},{b},{n}" for at, (a, b, n) in enumerate(pairs))]),
        "sentences.tsv": "\n".join(f"{n}\t{a} cat\t{b} dog" for a, b, n in pairs),
        "pairs.jsonl": "\n".join(json.dumps({"word1": a, "word2": b, "score": n}) for a, b, n in pairs),
    }
    return [{"pairs.xlsx": sheet.getvalue()}, *({name: text.encode()} for name, text in texts.items())]


# Damage.


def typed(chance: random.Random) -> str:
    pieces = chance.choices(
        chance.choice([PIECES, [*WORDS, *"+-:=, "], chance.sample(PIECES, 3)]), k=chance.randint(1, 12)
    )
    return chance.choice(["", " "]).join(pieces) * chance.choice([1] * 12 + [20, 400])


def damaged_bytes(data: bytes, chance: random.Random) -> bytes:
    if data.startswith(b"PK") and chance.random() < 0.8:  # Inside the archive, or its checksums would catch it all.
        members = unzipped(data)
        name = chance.choice([*members, *(name for name in members if "sheet1" in name)])
        return zipped(members | {name: damaged_bytes(members[name], chance)})
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randint(0, min(len(data), chance.choice([100, len(data)])))
        piece = chance.choice(PIECES).encode(errors="surrogatepass")
        fields = re.findall(rb"[\w.-]+|.", data, re.DOTALL) or [b""]
        match chance.randrange(8):
            case 0:
                data = data[:at] if chance.random() < 0.7 else data[at:]
            case 1:
                data = data[:at] + chance.randbytes(chance.randint(0, 4)) + data[at + chance.randint(0, 4) :]
            case 2:
                data = data[:at] + piece * chance.choice([1, 1, 3, 20_000]) + data[at:]
            case 3:
                at -= at % 4
                data = data[:at] + (chance.choice(NUMBERS) % 2**32).to_bytes(4, "little") + data[at + 4 :]
            case 4:
                data = data.replace(chance.choice(fields), piece[:8])[:1_000_000]
            case 5:
                fields[chance.randrange(min(len(fields), 1 + at))] = chance.choice(
                    [piece, b"%d" % chance.choice(NUMBERS)]
                )
                data = b"".join(fields)
            case 6:
                lines = data.split(b"\n")
                data = b"\n".join(chance.choices(lines, k=chance.randint(1, len(lines))))[:1_000_000]
            case 7:
                data = data.decode(errors="replace").encode(chance.choice(["utf_16", "cp949", "utf_8_sig"]), "replace")
    return data


def zipped(members: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_damaged(files: dict[str, bytes], chance: random.Random) -> Path:
    name = chance.choice(list(files))
    files = files | {name: damaged_bytes(files[name], chance)}
    if chance.random() < 0.15:
        packed = {".gz": gzip.compress(files[name], mtime=0), ".bz2": bz2.compress(files[name]), ".zip": zipped(files)}
        suffix = chance.choice(list(packed))
        name += suffix
        files = {name: damaged_bytes(packed[suffix], chance) if chance.random() < 0.5 else packed[suffix]}
    for each, data in files.items():
        Path(each).write_bytes(data)
    return Path(name)


def places_in(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every container of a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged_value(value: Any, chance: random.Random) -> Any:
    alike: dict[type, list[Any]] = {int: NUMBERS, float: FRACTIONS, str: [*NAMES, typed(chance)], bool: [not value]}
    if type(value) in alike and chance.random() < 0.7:
        return chance.choice(alike[type(value)])
    if isinstance(value, list) and chance.random() < 0.5:
        return chance.choice([[], value[1:], value * 2, value * 100])
    return chance.choice([None, None, True, [], {}, [[]], ["cat"], "ab", *chance.sample(NUMBERS + FRACTIONS, 3)])


def damaged_array(array: np.ndarray, chance: random.Random) -> np.ndarray:
    array = array.copy()
    flat, is_float = array.reshape(-1), array.dtype.kind == "f"
    at, other = (chance.randrange(max(1, len(flat))) for _ in range(2))
    match chance.randrange(9) if len(flat) and array.dtype.kind in "fiu" else 0:
        case 0:
            return array.astype(chance.choice(["f2", "f8", ">f4", "i1", "u1", ">i4", "u8", "i8", "?", "c8", "U2"]))
        case 1:
            return chance.choice([array[:0], array[:1], array[1:], array[..., 1:], array[..., :1], array.T, flat])
        case 2:
            return np.concatenate([array, array], axis=chance.randrange(array.ndim))
        case 3:
            flat[:] = chance.sample(list(flat), len(flat))
        case 4:
            flat[:] = chance.choice([0, 1, flat[at]])
        case 5 if not is_float:  # The sum stays, so that runs still cover their array.
            array = array.astype(np.int64)
            array.flat[other] += array.flat[at]
            array.flat[at] = 0 if at != other else array.flat[at] // 2
        case 5 | 6 if is_float:
            array *= chance.choice(FRACTIONS)
        case _ if is_float:
            flat[at] = chance.choice(FRACTIONS)
        case _:
            array = array.astype(np.int64)
            array.flat[at] = chance.choice([*NUMBERS[:13], flat[other], int(flat[at]) + 1])
    return array


def damaged_member(files: dict[str, bytes], chance: random.Random) -> dict[str, bytes]:
    """A project's files, with one value of its manifest or one array changed or lost."""
    is_of_model, is_lost = chance.random() < 0.5, chance.random() < 0.12
    if chance.random() < 0.5:
        manifest = json.loads(files[MANIFEST])
        holder, key = chance.choice(
            [*places_in(manifest["models"] if is_of_model and manifest["models"] else manifest)]
        )
        if is_lost:
            del holder[key]
        else:
            holder[key] = damaged_value(holder[key], chance)
        return files | {MANIFEST: json.dumps(manifest).encode()}
    name = chance.choice(
        [name for name in files if name != MANIFEST and (name.startswith("models") or not is_of_model)]
    )
    if is_lost:
        return {each: data for each, data in files.items() if each != name}
    np.save(buffer := io.BytesIO(), damaged_array(np.load(io.BytesIO(files[name])), chance))
    return files | {name: buffer.getvalue()}


# Use.


def use_words(model: Model, sight: Sight, project: Project) -> None:
    word_map = attempt(map_words(model, sight.map_settings, project.layouts.get(model)))
    if word_map:
        assert np.isfinite(word_map.points).all()
    for text in sight.query, model.vocabulary.words[-1], "cats":
        with suppress(UserError):
            query = finish(look_up(text, model))
            found = answer(query, model, 5, sight.analogy_method).neighbours
            assert all(np.isfinite(each.score) for each in found)
            if word_map:
                word_map.positions(query.rows)
                for name in colours_of(model):
                    colour_words(word_map, name, query)
            if found and model.result in project.replays:
                attempt(ranks_over_time(query, found[0].row, project.replays[model.result], model, "add"))
    if word_map and model.result in project.replays:
        attempt(make_film(project.replays[model.result], word_map))
    for lens in LENSES:
        attempt(find_relations(replace(sight.relations, lens=lens), sight.query, model, Finder()))
    attempt(explain_closeness("cat", "dog", model))


def use_documents(model: Model, sight: Sight, project: Project) -> None:
    if not (space := attempt(embed_documents(model))):
        return
    if document_map := attempt(map_documents(space, sight.map_settings, project.document_layouts.get(model))):
        assert np.isfinite(document_map.points).all()
    vector = None if reads_text(model.result) else attempt(space.vector_of_text("cat harp 서울"))
    with suppress(UserError):
        if isinstance(sight.document_query, int) and vector is None:
            vector = space.vector_of_document(sight.document_query)
        for metric in METRICS if vector is not None else ():
            assert all(np.isfinite(each.score) for each in space.nearest(vector, 5, metric))
    attempt(near_duplicates(space))
    groups = {"cluster": attempt(clusters(space)), "label": attempt(colouring(model, "label"))}
    if model.result.topics:
        groups["topic"] = topic_colouring(model)
        attempt(describe_topics(model))
        attempt(topic_shares(model, "rating"))
        topic_words(model, 0, 0.6, 5)
    list(labelled_rows(space.view.corpus, {name: each for name, each in groups.items() if each})[1])


def use_text(model: Model, view: View) -> None:
    methods_paragraph(model, "rows")
    found = Occurrences(view, 0)
    found[0], found[len(found) - 1]
    for companion in appears_with(view, 0, 2):
        shared_sentences(view, 0, companion.row)[0]
    if task_of(model):
        for text in "cat dog", "cat _ harp":
            attempt(predict(model, text, 5))
    if model.is_language_model:
        attempt(sample(model, "cat", Sampling(), 1))


def train_further(model: Model, view: View) -> None:
    """Anew with its settings, and from its vectors."""
    kind = model.result.kind
    if kind in WITHOUT_EXTRA:
        settings = quick(settings_to_continue(model.result.settings))
        attempt(MODELS[kind].train(view, settings))
        if MODELS[kind].can_start:
            attempt(train_model(kind, view, settings, model))
    attempt(train_model("skipgram", view, quick(MODELS["skipgram"].settings_type()), model))


def use_project(project: Project) -> None:
    sights = [project.sight or Sight(), *(each.sight for each in project.bookmarks[:1])]
    for corpus, cleaning in project.corpora.items():
        changed = attempt(with_user_words(corpus, ["cat dog"]))
        for each in filter(None, [corpus, changed]):
            if view := attempt(make_view(each, replace(cleaning, phrases=each is changed))):
                attempt(train_model("cbow", view, quick(MODELS["cbow"].settings_type(), dim=4)))
    for model in project.models[:2]:
        for sight in sights:
            if model.has_words:
                use_words(model, sight, project)
            if model.has_vectors and model.view:
                use_documents(model, sight, project)
        if model.view:
            use_text(model, model.view)
        train_further(model, model.view or sound_view())
        attempt(export_model(model, Path("exported.csv"), "csv", documents=not model.has_words))
    finish(save_project(project, Path("again.embx")))
    assert attempt(open_project(Path("again.embx"))), "what was saved does not open"


# The targets. Each raises UserError where its input is refused.


def formulas(chance: random.Random) -> None:
    model, text = sound_model(chance.choice(["skipgram", "fasttext", "ppmi", IMPORTED])), typed(chance)
    found = answer(finish(look_up(text, model)), model, 5, chance.choice(list(ANALOGY_METHODS))).neighbours
    assert all(np.isfinite(each.score) for each in found)


def lists(chance: random.Random) -> None:
    model = sound_model(chance.choice(["skipgram", "fasttext", "ppmi", IMPORTED]))
    relations = Relations(
        chance.choice(list(LENSES)), chance.choice([typed(chance), "cat"]), "dog", *[typed(chance)] * 3
    )
    if problem := finish(find_relations(relations, typed(chance), model, Finder())).problem:
        raise problem


def vectors(chance: random.Random) -> None:
    is_vector_file(path := write_damaged(chance.choice(sound_vector_files()), chance))
    model = finish(open_vectors([path]))
    assert len(set(model.vocabulary.words)) == len(model.word_vectors)
    use_project(Project(models=(model,), sight=Sight("cat", map_settings=MapSettings("pca"))))


def exams(chance: random.Random) -> None:
    exam = finish(read_exam(write_damaged(chance.choice(sound_exams()), chance)))
    model = sound_model(chance.choice(["skipgram", "fasttext", "ppmi", "tfidf", IMPORTED]))
    finish(report_on(model, finish(mark_exam(model, exam))))


def projects(chance: random.Random) -> None:
    """Most damage is refused, so several kinds are tried in turn, and those that still open are kept."""
    files, path = sound_project(chance.choice([*MODELS, IMPORTED])), Path("damaged.embx")
    for _ in range(chance.randint(1, 20)):
        path.write_bytes(zipped(changed := damaged_member(files, chance)))
        with suppress(UserError):
            finish(open_project(path))
            files = changed
    path.write_bytes(damaged_bytes(zipped(files), chance) if chance.random() < 0.2 else zipped(files))
    project = finish(open_project(path))
    try:
        use_project(project)
    except UserError as error:
        raise AssertionError("refused after it had opened") from error


TARGETS: dict[str, Callable[[random.Random], None]] = {
    target.__name__: target for target in (formulas, lists, vectors, exams, projects)
}


def run_cases(cases: list[tuple[str, int]], folder: str, parent: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    faulthandler.enable()
    warnings.simplefilter("ignore")
    os.chdir(folder)
    for target, number in cases:
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
        for path in Path().iterdir():
            path.unlink()
        try:
            TARGETS[target](random.Random(f"{target} {number}"))
            parent.send("used")
        except UserError as refusal:
            str(refusal)
            parent.send("refused")
        except Exception:
            parent.send(traceback.format_exc(-4))


def outcomes(cases: list[tuple[str, int]]) -> Generator[str, None, None]:
    """Of each case in turn. After a crash, a new child goes on."""
    context, done = multiprocessing.get_context("spawn"), 0
    while done < len(cases):
        ours, theirs = context.Pipe(duplex=False)
        with tempfile.TemporaryDirectory() as folder:
            child = context.Process(target=run_cases, args=(cases[done:], folder, theirs))
            child.start()
            theirs.close()
            try:
                while done < len(cases):
                    done += 1
                    yield ours.recv()
            except EOFError:
                child.join()
                yield f"The process crashed or hung, and ended with status {child.exitcode}."
            finally:
                child.kill()
                child.join()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)} (default: all)")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--seconds", type=float, default=math.inf, help="after which no more cases are run")
    arguments = parser.parse_args()
    deadline = time.monotonic() + arguments.seconds
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # Each thread would take address space.
    numbers = range(arguments.first, arguments.first + arguments.cases)
    cases = [(target, number) for number in numbers for target in arguments.targets or TARGETS]
    counts: dict[str, Counter[str]] = {target: Counter() for target, _ in cases}
    with closing(outcomes(cases)) as found:
        for (target, number), outcome in zip(cases, found, strict=True):
            if outcome not in ("used", "refused"):
                print(f"FAULT in {target} {number}\n{outcome}", file=sys.stderr, flush=True)
                outcome = "faults"
            counts[target][outcome] += 1
            if time.monotonic() > deadline:
                break
    print(json.dumps(counts))
    return any(each["faults"] for each in counts.values())


if __name__ == "__main__":
    sys.exit(main())
