"""Makes quizzes on every independent solution, and tests their answers and their guessability.

    python tests/benchmarks/quiz_quality.py [--seeds 0 1] [--save questions.json]

Each answer is compared with plain Python, run three times in other processes, each with its own
luck and its own order of sets. It exits with 1 if any differs, or if a quiz is too thin.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.kit.quiz.tools import SOLUTIONS, disagreements, lay_out

from oopdeck.course import load_course
from oopdeck.grader import Grader
from oopdeck.quiz.planning import Quiz
from oopdeck.quiz.progress import Progress


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--only", nargs="+", help="names of solutions")
    parser.add_argument("--save", type=Path)
    options = parser.parse_args()
    course, made, quizzes, thin, wrong = load_course(), [], 0, 0, 0
    with Grader(course, course.required) as grader, tempfile.TemporaryDirectory() as scratch:
        for number, solution in enumerate(sorted(SOLUTIONS.iterdir())):
            if options.only and solution.name not in options.only:
                continue
            code = lay_out(solution, Path(scratch).resolve() / solution.name)
            result, questions = grader.grade(code, quick=True), []
            for stage in course.required:
                for seed in options.seeds:
                    quiz = Quiz(grader, code, 100 * seed + number, result)
                    asked = quiz.questions(stage, Progress())
                    questions += asked
                    quizzes += 1
                    if len(asked) < 5 or len({each.kind for each in asked}) < 3:
                        thin += 1
                        print("Thin:", solution.name, stage.id, [each.kind for each in asked])
            differing = [each for n in (1, 2, 3) for each in disagreements(questions, code, n)]
            for question, answer in {each[0].fingerprint: each for each in differing}.values():
                wrong += 1
                print("Differs:", solution.name, question.program, question.text, sep="\n  ")
                print(f"  quiz: {question.answer_in_words}\n  Python: {answer}")
            made += questions
    print(f"{quizzes} quizzes, of which {thin} have under five questions or under three kinds")
    print(f"{len(made)} questions, of which {wrong} differ from plain Python")
    print(dict(Counter(each.kind for each in made)), dict(Counter(each.idea for each in made)))
    report_guessing([each for each in made if each.form == "choice"])
    typed = Counter(each.answer for each in made if each.form == "value")
    answer, count = typed.most_common(1)[0]
    print(f"Always typing {answer}: {count / typed.total():.1%} of {typed.total()} typed values")
    if options.save:
        options.save.write_text(json.dumps([each.to_json() for each in made]), encoding="utf-8")
    return bool(thin or wrong)


def report_guessing(questions):
    """A strategy picks the choices with the highest score, and guesses among those."""
    offered = Counter(choice for each in questions for choice in each.choices)
    was_right = Counter(dict(each.lettered)[each.answer] for each in questions)
    strategies = {
        "guessing": lambda question, choice: 0,
        "first": lambda question, choice: -question.choices.index(choice),
        "last": lambda question, choice: question.choices.index(choice),
        "longest": lambda question, choice: len(choice),
        "shortest": lambda question, choice: -len(choice),
        "most often offered": lambda question, choice: offered[choice],
        "most often right in the other questions": lambda question, choice: (
            was_right[choice] - (dict(question.lettered)[question.answer] == choice)
        ),
    }
    chances = [1 / len(each.choices) for each in questions]
    error = sum(chance * (1 - chance) for chance in chances) ** 0.5 / len(questions)
    print(f"{len(questions)} questions with one choice to pick. One standard error is {error:.1%}.")
    for name, score in strategies.items():
        right = Counter()
        for question in questions:
            best = max(score(question, choice) for choice in question.choices)
            picked = [n for n, choice in question.lettered if score(question, choice) == best]
            right[question.kind] += (question.answer in picked) / len(picked)
        kinds = Counter(each.kind for each in questions)
        by_kind = ", ".join(f"{kind} {right[kind] / kinds[kind]:.0%}" for kind in sorted(kinds))
        print(f"  {name:<40} {right.total() / len(questions):.1%}   ({by_kind})")


if __name__ == "__main__":
    sys.exit(main())
