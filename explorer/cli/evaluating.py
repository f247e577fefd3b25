"""`evaluate`."""

from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, add_command
from explorer.cli.sources import add_source, model_from
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.scoring.exams import Analogies, Pairs
from explorer.scoring.marking import mark_exam, unsuited
from explorer.scoring.reading import read_exam
from explorer.scoring.reports import Report, Section, report_on
from explorer.scoring.shipped import PREFIX, SHIPPED, keys_for, shipped


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "evaluate", _evaluate, "Score a model on analogies, and on rated pairs.")
    add_source(parser)
    names = ", ".join(PREFIX + key for key in SHIPPED)
    help_text = f"A test file, or one of {names}. (default: those of them that suit the model)"
    parser.add_argument("files", metavar="FILE", nargs="*", help=help_text)
    parser.add_argument("--wrong", action="store_true", help="Also list the analogies that were answered wrongly.")


def _evaluate(arguments: Arguments) -> Output:
    exams = [(name, _open(name)) for name in arguments.files]
    model = model_from(arguments)
    if not exams:
        usual = [(PREFIX + key, shipped(key)) for key in keys_for([model.vocabulary])]
        exams = [(name, exam) for name, exam in usual if exam.suits(model)] or usual
    for name, exam in exams:
        if not exam.suits(model):
            raise UserError("{name}: {problem}", name=name, problem=unsuited(model, exam))
    found, lines = [], ["Score \t95% interval  \tAnswered       \tTest"]
    for name, exam in exams:
        report = drive(report_on(model, drive(mark_exam(model, exam))))
        sections = [{"name": each.name, **_facts(each)} for each in report.sections]
        found.append({"file": name, "kind": exam.kind, **_facts(report.whole), "sections": sections})
        lines.append(_line(f"{name} ({'accuracy' if isinstance(exam, Analogies) else 'Spearman’s ρ'})", report.whole))
        lines += [_line(f"  {each.name}", each) for each in report.sections]
        if arguments.wrong and isinstance(exam, Analogies):
            found[-1]["wrong"] = wrong = _wrong(exam, report)
            lines += ["{} : {} = {} : {}\t✗ {}".format(*each) for each in wrong]
    return Output(found, lines)


def _open(name: str) -> Analogies | Pairs:
    return shipped(name.removeprefix(PREFIX)) if name.startswith(PREFIX) else drive(read_exam(Path(name)))


def _facts(section: Section) -> dict[str, object]:
    score = section.score
    return {
        "score": score.value if score.exists else None,
        "interval": [score.low, score.high] if score.exists else None,
        "answered": score.answered,
        "questions": score.questions,
        "reason": str(section.reason) if section.reason else None,
    }


def _line(name: str, section: Section) -> str:
    score = section.score
    value, interval = (f"{score.value:.4f}", f"{score.low:.3f} to {score.high:.3f}") if score.exists else ("-", "-")
    answered = f"{score.answered:,} of {score.questions:,}"
    return f"{value:<6}\t{interval:<14}\t{answered:<15}\t{name}" + (f": {section.reason}" if section.reason else "")


def _wrong(exam: Analogies, report: Report) -> list[list[str]]:
    marks = report.marks
    numbers = (marks.is_answered & (marks.values == 0)).nonzero()[0]
    return [[*exam.question(number), marks.answer(number)] for number in numbers]
