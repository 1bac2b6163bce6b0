"""A quiz at the terminal."""

from rich.text import Text

from ..course import Stage
from ..quiz.progress import Progress
from ..quiz.question import Question, Verdict
from .plain_text import harmless
from .prose import wrap
from .terminal import make_console


def print_lines(lines: list[Text]) -> None:
    make_console().print(Text("\n").join(lines), soft_wrap=True)


def paragraph(text: str, indent: int = 0, style: str = "") -> list[Text]:
    return wrap(text, make_console().width, indent, style)


def read_reply(prompt: str) -> str | None:
    """None when there is no more to read."""
    try:
        return input(prompt).removeprefix("\ufeff").strip()
    except EOFError:
        print()
        return None
    except UnicodeError:
        return ""


def print_opening(stage: Stage, count: int) -> None:
    title = Text(harmless(f"Stage {stage.number}, {stage.title}: a quiz on your own code"), "bold")
    about = (
        f"There are {count} questions, and they cost no points. Work each answer out without "
        "running the code. If you do not know, type ? To stop, type quit"
    )
    print_lines([title, *paragraph(about)])


def print_question(question: Question, number: int, count: int) -> None:
    lines = [Text(), Text(f"Question {number} of {count}", "bold blue")]
    if question.reminder:
        lines += paragraph(question.reminder, style="yellow")
    for excerpt in question.code:
        lines += [Text(), Text(harmless(excerpt["path"]), "bold")]
        for line, text in excerpt["lines"]:
            lines.append(Text.assemble((f"{line:>4}  ", "dim"), harmless(text)))
    for note in question.notes:
        lines += [Text(), *paragraph(note, style="dim")]
    lines += [Text(), *(Text(harmless(f"  >>> {line}"), "cyan") for line in question.program)]
    lines += [Text(), *paragraph(question.text, style="bold")]
    lines += [Text(harmless(f"  {letter}  {choice}")) for letter, choice in question.lettered]
    print_lines([*lines, *paragraph(question.how_to_answer, style="dim")])


def print_verdict(question: Question, verdict: Verdict) -> None:
    if verdict.is_right:
        print_lines([Text("✓ Right.", "bold green"), *paragraph(verdict.explanation, 2)])
        return
    lines = paragraph(f"✗ The answer is {question.answer_in_words}", style="bold red")
    lines += [*paragraph(verdict.explanation, 2), Text(), Text("  This is what ran:")]
    print_lines(lines + [Text(harmless(f"  {row}")) for row in question.trace.split("\n")])


def print_ending(marks: list[bool], progress: Progress) -> None:
    if not marks:
        print("No question was answered, so nothing was saved.")
        return
    lines = [Text(), Text(f"{sum(marks)} of {len(marks)} right.", "bold")]
    if not all(marks):
        lines += paragraph("What you missed will come back in the quiz of a later stage.")
    print_lines([*lines, Text(), *render_ideas(progress)])


def render_ideas(progress: Progress) -> list[Text]:
    standings = progress.standings()
    width = max(len(each.idea) for each in standings)
    lines = [Text("What your quiz answers have shown", "bold")]
    for idea, is_shown, words in standings:
        mark = ("✓", "green") if is_shown else ("○", "dim")
        lines.append(Text.assemble(mark, f" {idea:<{width}}  ", (words, mark[1])))
    return lines
