"""The kinds of edit, and what the student is told of each: where to look, and never what to write.

{code} is the student's own code, and {topic} a name that the edit brings in.
"""

WORDS = {
    "boundary": "{code} gives the wrong answer right on the boundary, where its two sides are "
    "equal. Should that case count as true or as false?",
    "wrong-comparison": "{code} uses the wrong comparison. Say aloud when it should be true, and "
    "try it by hand with this check's values.",
    "same-object-or-equal": "{code} uses the wrong test. `is` asks whether two things are the very "
    "same object, and == whether they are equal: two equal texts need not be the same object.",
    "test-is-inverted": "{code} is the wrong way round: it is true where it should be false.",
    "and-or": "{code} joins its tests with the wrong word. Must they all hold, or is one enough?",
    "test-too-many": "{code} does not belong in this condition.",
    "test-is-incomplete": "The condition {code} leaves out a case: it never looks at {topic}.",
    "wrong-condition": "The condition {code} does not ask the right question. Try it by hand with "
    "this check's values, and compare with the README's rule.",
    "empty-or-none": "{code} mixes up being empty and being None. An empty list and 0 count as "
    "false, yet they are not None, and they are not equal to each other.",
    "wrong-number": "The number {code} on this line is not the right one. Check it against the "
    "README.",
    "off-by-one": "{code} on this line is out by one. Work through the smallest case by hand.",
    "wrong-position": "{code} takes or puts an item at the wrong position. Positions count from 0 "
    "at the front, and from -1 at the back.",
    "wrong-range": "{code} does not cover the right numbers. A range starts at 0 unless it is told "
    "otherwise, and stops just before its end.",
    "wrong-text": "The text {code} is not exactly what is needed here. Check it against "
    "the README, "
    "letter by letter.",
    "wrong-truth-value": "{code} is the wrong value here.",
    "text-or-number": "{code} is the wrong kind of value here. Text is never equal to a number, "
    "even if it is all digits.",
    "wrong-operator": "{code} uses the wrong sign for this calculation.",
    "true-division": "{code} divides with /, which always gives a number with a decimal "
    "point, and a "
    "whole number is needed.",
    "assigns-for-adding": "This line mixes up giving {code} a new value and changing the "
    "value that "
    "it has. Which should happen here?",
    "term-too-many": "{code} does not belong in this calculation.",
    "term-is-missing": "The calculation {code} leaves out {topic}.",
    "no-floor": "{code} can go below 0, and nothing stops it there.",
    "wrong-order": "In {code}, the right things are in the wrong order.",
    "arguments-swapped": "The arguments of {code} are in the wrong order. Compare them with its "
    "parameters, one by one.",
    "branches-swapped": "The two outcomes of this test are the wrong way round.",
    "wrong-name": "{code} is the wrong one to use here: this line needs another variable or value. "
    "Say aloud what each name on it stands for.",
    "wrong-target": "This line assigns to {code}, and that is not where the value is needed.",
    "fixed-value": "{code} is a fixed value, and here it should depend on {topic}.",
    "wrong-attribute": "{code} reads the wrong attribute for this purpose.",
    "wrong-function": "{code} is the wrong function or method for this job: another one is needed "
    "in its place. What exactly does this one do?",
    "object-for-attribute": "{code} is a whole object, and this line needs one of its attributes.",
    "attribute-for-object": "{code} is only one attribute, and this line needs the whole object.",
    "class-for-self": "{code} is the class, which all its objects share, and this line needs one "
    "object.",
    "self-or-super": "{code} reaches the wrong version of the method. Through self, Python starts "
    "at the object's own class; through super(), at its parent.",
    "not-called": "{code} is only named here, and not called, so this is the function or class "
    "itself and not what it would give.",
    "called-too-soon": "{code} is called here, so its result is used where the thing itself is "
    "needed.",
    "list-not-copied": "{code} is the list itself, and this line shares it: assigning or returning "
    "a list never copies it, so a change made by one holder is seen by the other.",
    "works-on-a-copy": "{code} gives a copy, so what this line does to it never reaches the "
    "original.",
    "wrong-kind-of-value": "{code} is the wrong kind of value here, and has to be turned into "
    "another kind. What kind does the README ask for?",
    "text-not-tidied": "{code} is used just as it came, so spaces around it or its letter case "
    "change the outcome. A text's methods return a tidied copy.",
    "step-too-many": "{code} does something to the value that should not be done here.",
    "argument-is-missing": "The call {code} leaves out an argument.",
    "argument-too-many": "The argument {code} does not belong in this call.",
    "item-is-missing": "An item is missing from this collection. Compare it with the README.",
    "wrong-item": "The item {code} differs from what the README gives.",
    "item-too-many": "{code} does not belong among these items.",
    "text-leaves-out": "The text that this line makes leaves out {topic}.",
    "wrong-value": "{code} is not the right value here. Work it out by hand for this check, and "
    "compare with the README's rule.",
    "wrong-error": "{code} is not the kind of error that the README asks for. Callers catch errors "
    "by their kind.",
    "method-passed-over": "This line does by itself only part of a job that the method {topic} is "
    "there to do.",
    "test-is-missing": "This line always runs, and it should run only in some cases: nothing looks "
    "at {topic} first.",
    "out-by-a-constant": "{code} is always out by the same amount, {topic}. What is left "
    "out of it?",
    "text-for-items": "{code} is one text, and `in` finds any piece of a text, even the "
    "empty one. In "
    "a tuple or a list, it matches only whole items.",
    "fields-swapped": "This field and the next are in the wrong order. A dataclass takes its "
    "arguments in the order of its fields.",
    "index-never-wraps": "{code} goes on growing past the last position. Nothing brings "
    "it round to "
    "the first again.",
    "line-too-many": "This line is one too many: what it does should not happen here at "
    "all, or not a second time.",
    "loop-too-many": "What is inside this loop should happen just once here, and the loop does it "
    "again and again.",
    "adds-for-replacing": "This line adds to what {code} holds already, and here the new value "
    "should take the place of the old.",
    "items-for-one-item": "+= on a list adds each piece of the value as an item of its own, so a "
    "text of two characters becomes two items. Here the value should go in whole, as one item.",
    "wrong-brackets": "In {code}, the parts are grouped wrongly: what is in brackets is worked out "
    "first, and then * and /, and then + and -. Try it by hand.",
    "random-range": "{code} picks from the wrong numbers, by one. randint can give its last "
    "number too, while randrange stops just before it, as the positions in a list do.",
    "wrong-end": "{code} counts its positions from the wrong end. They count from 0 at the front, "
    "and from -1 at the back, which is where append() puts the newest item.",
    "not-combined": "{code} is a whole list of numbers, and this line needs them made into one.",
    "one-for-both": "{code} gives just one of its values, and here both should count.",
    "break-for-return": "`break` leaves only the loop, so the lines after the loop still run, and "
    "here they should not. In this case the whole function should end, with its answer.",
    "attribute-for-identity": "{code} tells two objects apart by their {topic}, and different "
    "objects can have the same {topic}. What matters here is whether they are the very same one.",
    "once-for-every-pass": "This line runs only once, before the loop, and every pass of the loop "
    "needs it done afresh.",
    "never-changed": "A step is missing just after this line: nothing ever changes {topic}.",
    "loops-swapped": "This loop and the one inside it are the wrong way round. The inner one runs "
    "right through for each item of the outer one, so the outer one decides the main order.",
    "joined-too-soon": "{code} puts the two together first, and then makes one call. The call "
    "is meant for one of them at a time.",
    "wrong-statement": "This line does not do what is needed at this point. Compare it with the "
    "README's rule.",
    "step-is-missing": "A step is missing just after this line: nothing {topic}.",
    "done-for-only-one": "This is done for only one of the two: nothing {topic}.",
    "return-is-missing": "A return is missing just after this line, so the function goes on, or "
    "ends and gives None.",
    "message-for-an-error": "This line meets the problem, and does not raise an error, so the "
    "caller carries on as if all were well.",
    "result-not-returned": "This line works out the answer, and does not return it, so the caller "
    "gets None.",
    "result-not-stored": "This line works out a new value, and does not store it, so the "
    "old one stays.",
    "print-for-return": "This line shows the answer and does not return it. Showing is "
    "for a person; "
    "`return` hands a value to the code that asked.",
    "printed-directly": "This text goes to print(). Use {topic} in its place, so that the "
    "program works in a terminal, in a notebook and in a check.",
    "returned-and-not-shown": "This line returns the text, and nobody shows it. It has to go to "
    "the {topic}.",
    "returns-too-soon": "This line leaves the function, and there is still work to do after it.",
    "wrong-keyword": "The first word of this line is the wrong one. Should this happen once or "
    "again and again, and what should run next?",
    "if-or-elif": "Of this test and the one above it, should both be tried, or only the first that "
    "is true? That is the difference between `if` and `elif`.",
    "indented-too-far": "This line is indented too far, so it belongs to the block above it, and "
    "runs only when, or as often as, that block does.",
    "indented-too-little": "This line is not indented far enough, so it is outside the block above "
    "it, and runs whatever happens there.",
    "wrong-moment": "This line runs at the wrong moment. Look at the order of the steps: "
    "what has to happen before it, and what only after?",
    "wrong-parent": "This class does not extend the class that the README names. The "
    "parent goes in "
    "brackets after the class's name.",
    "wrong-decorator": "The mark above this method, the line that starts with @, is "
    "missing or wrong.",
    "property-not-marked": "{topic} is an ordinary method, so reading it gives the method and not "
    "its answer. Marking it @property lets it be read without brackets.",
    "wrong-parameters": "The parameters here differ from the README's. Their order and "
    "their default "
    "values both count.",
}
PROOF = "One change there is enough to pass this task."
ADDING = {
    "step-is-missing",
    "never-changed",
    "return-is-missing",
    "test-is-incomplete",
    "text-leaves-out",
}
VAGUE = {"wrong-value", "wrong-condition", "wrong-statement", "term-too-many", "line-too-many"}
RENAMING = {"wrong-attribute", "wrong-name", "wrong-function"}
# Any wording will do for a text, so these mend one by accident: an object shows all its fields.
LOOSE_IN_TEXT = {"attribute-for-object", "step-too-many", "wrong-function", "argument-too-many"}
# These make an error go away by getting round it, and add nothing to its explanation.
GETTING_ROUND = {*LOOSE_IN_TEXT, *RENAMING, "test-too-many", "and-or"}
# These bring in a test or a step, which the student's code may have already, on another line.
DOUBLING = {"wrong-condition", "wrong-value", "test-is-incomplete", "step-is-missing", "no-floor"}
# These say themselves that some code should go.
REMOVING = {"line-too-many", "test-too-many", "term-too-many", "returns-too-soon", "loop-too-many"}
# These add a step to a value, which may have gone wrong earlier.
CONVERTING = {"wrong-kind-of-value", "text-or-number", "text-not-tidied"}
MAKING_UP = {*CONVERTING, "off-by-one", "out-by-a-constant", "no-floor", "wrong-range"}
MOVING = {"wrong-moment", "once-for-every-pass", "indented-too-far", "indented-too-little"}
RETURNING = {"result-not-returned", "print-for-return", "return-is-missing"}
