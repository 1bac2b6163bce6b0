"""The kinds of edit, and what the student is told of each: what is wrong, and not what to write.

{code} is the student's own code, and {topic} what the edit brings in.
"""

# What a student is told to do where the tutor has no values to show.
BY_HAND = "Calculate it by hand for this check, and compare it with the rule in the README."
WORDS = {
    "boundary": "{code} gives the wrong answer when its two sides are equal. {topic}",
    "wrong-comparison": "{code} uses the wrong comparison. {topic}",
    "same-object-or-equal": "{code} uses the wrong test. `is` asks whether two things are the same "
    "object. `==` asks whether they are equal. Two equal values can be different objects.",
    "test-is-inverted": "{code} tests the opposite of what is needed.",
    "and-or": "{code} joins its tests with the wrong word. `and` needs all of them to be true, and "
    "`or` needs only one.",
    "test-too-many": "{code} should not be part of this condition.",
    "test-not-needed": "The lines under this test should always run, and {code} sometimes stops "
    "them from running. Take the test away.",
    "test-is-incomplete": "The condition {code} misses a case: it never looks at `{topic}`.",
    "wrong-condition": "{code} is not the right condition. " + BY_HAND,
    "empty-or-none": "{code} {topic}.",
    "wrong-number": "The number {code} on this line is wrong. Compare it with the README.",
    "off-by-one": "{code} on this line is wrong by one. " + BY_HAND,
    "wrong-position": "{code} uses the wrong position. The first item is at 0, and the last at -1.",
    "insert-for-append": "{code} puts the item at that position, and it belongs at the end. Use "
    "`append`.",
    "wrong-range": "{code} does not give the right numbers. `range(a, b)` starts at a, and stops "
    "one before b.",
    "wrong-text": "The text {code} is not exactly right. Compare it with the README, letter by "
    "letter.",
    "wrong-truth-value": "{code} is the wrong value here.",
    "text-or-number": "{code} is the wrong kind of value here.",
    "wrong-operator": "{code} uses the wrong sign for this calculation{topic}.",
    "true-division": "{code} divides with `/`, which always gives a number with a decimal point. "
    "A whole number is needed here.",
    "assigns-for-adding": "This line replaces {code}, so what it held before is lost. It should "
    "{topic} what is there already.",
    "adds-for-replacing": "This line keeps what {code} holds already. The new value should replace "
    "the old one.",
    "term-too-many": "{code} should not be part of this calculation.",
    "term-is-missing": "The calculation {code} leaves out `{topic}`.",
    "no-floor": "{code} can go below 0. It should stop at 0.",
    "wrong-order": "In {code}, the right things are in the wrong order.",
    "arguments-swapped": "The arguments of {code} are in the wrong order. Compare them with its "
    "parameters, one by one.",
    "argument-in-the-wrong-place": "{code} is given by position, so it goes to the wrong "
    "parameter. It is meant for `{topic}`: give it by that name.",
    "branches-swapped": "The result for true and the result for false are swapped here.",
    "wrong-name": "{code} is the wrong variable or value to use here.",
    "wrong-target": "This line assigns to {code}, and the value is needed somewhere else.",
    "fixed-value": "{code} is a fixed value, and here it should depend on {topic}.",
    "wrong-attribute": "{code} is the wrong attribute here.",
    "wrong-function": "{code} is the wrong function or method for this job.",
    "object-for-attribute": "{code} is a whole object, and this line needs one of its attributes.",
    "attribute-for-object": "{code} is only one attribute, and this line needs the whole object.",
    "whole-for-part": "{code} holds several values, and this line needs only one of them.",
    "part-for-whole": "{code} is only one part of `{topic}`, and this line needs all of it.",
    "class-for-self": "{code} is the class, which all its objects share. This line needs one "
    "object: `self`.",
    "self-or-super": "{code} calls the wrong version of the method. With `self`, Python looks in "
    "the object's own class first. With `super()`, it looks in the parent.",
    "not-called": "{code} is not called here, so this is the function or class itself, and not "
    "its result. A call needs round brackets.",
    "called-too-soon": "The round brackets in {code} call it, so this line uses its result. Here "
    "it should not be called.",
    "list-not-copied": "{code} is the list itself, and this line shares it. Assigning or returning "
    "a list never copies it, so other code can change it. Use a copy.",
    "works-on-a-copy": "{code} gives a copy, so this line does not change the original.",
    "wrong-kind-of-value": "{code} is the wrong kind of value here.",
    "text-not-tidied": "{code} is used just as it was typed, {topic}",
    "step-too-many": "{code} has one step too many.",
    "argument-is-missing": "The call {code} needs one more argument.",
    "argument-too-many": "The argument {code} should not be in this call.",
    "item-is-missing": "An item is missing from this collection. Compare it with the README.",
    "wrong-item": "The item {code} is different from the one in the README.",
    "item-too-many": "{code} should not be one of these items.",
    "text-leaves-out": "The text that this line makes does not include {topic}.",
    "wrong-value": "{code} is not the right value here. " + BY_HAND,
    "wrong-error": "{code} is not the kind of error that the README asks for. Callers catch errors "
    "by their kind.",
    "method-passed-over": "This line does only part of the job of the method `{topic}`. Call that "
    "method.",
    "test-is-missing": "This line always runs, and it should run only in some cases. Nothing tests "
    "`{topic}` first.",
    "out-by-a-constant": "{code} is always wrong by the same amount, {topic}.",
    "text-for-items": "{code} is one text, and `in` finds any piece of a text, even an empty one. "
    "In a tuple or a list, `in` finds only whole items.",
    "fields-swapped": "This field and the next are in the wrong order. A dataclass takes its "
    "arguments in the order of its fields.",
    "index-never-wraps": "{code} grows past the last position. Nothing takes it back to the first.",
    "line-too-many": "This line is not needed: what it does should not happen here, or has "
    "happened already. Delete it.",
    "loop-too-many": "The lines inside this loop should run only once, and the loop repeats them.",
    "items-for-one-item": "`+=` on a list adds every item of another list, or every letter of a "
    "text. To add the value as one item, use `append`.",
    "wrong-brackets": "In {code}, the parts are calculated in the wrong order. Brackets come "
    "first, then `*` and `/`, then `+` and `-`.",
    "random-range": "{code} picks from the wrong numbers, by one. `randint` can give its last "
    "number, and `randrange` stops one before it.",
    "wrong-end": "{code} takes items from the wrong end. The first item is at 0. The last is at "
    "-1, and `append` puts the newest item there.",
    "not-combined": "{code} is a whole list of numbers, and this line needs their total.",
    "one-for-both": "{code} gives only one of its values, and here both should be used.",
    "break-for-return": "`break` ends only the loop, so the lines after the loop still run. Here "
    "the whole function should end, with its answer.",
    "attribute-for-identity": "{code} compares two objects by their `{topic}`, and different "
    "objects can have the same `{topic}`. Ask whether they are the same object.",
    "once-for-every-pass": "This line runs only once, before the loop. Every pass needs it.",
    "never-changed": "A step is missing {place}: nothing ever changes `{topic}`.",
    "loops-swapped": "This loop and the one inside it should change places. The outer loop decides "
    "the main order.",
    "joined-too-soon": "{code} adds the two together first, and then makes one call. Each of them "
    "needs its own call.",
    "wrong-statement": "This line does not do what is needed here. Compare it with the rule in the "
    "README.",
    "step-is-missing": "A step is missing {place}: nothing {topic}.",
    "done-for-only-one": "This is done for only one of the two: nothing {topic}.",
    "return-is-missing": "A `return` is missing {place}, so the function does not give its answer "
    "there.",
    "message-for-an-error": "This line does not raise an error, so the caller continues as if "
    "nothing were wrong. Use `raise`.",
    "result-not-returned": "This line calculates the answer and does not return it, so the caller "
    "gets None.",
    "result-not-stored": "This line calculates a new value and does not store it, so the old one "
    "stays.",
    "print-for-return": "This line shows the answer and does not return it. Only `return` gives a "
    "value to the code that called the function.",
    "printed-directly": "This text goes to `print`. Use {topic} instead, so that the program works "
    "in a terminal, in a notebook and in a check.",
    "returned-and-not-shown": "This line returns the text, and nothing shows it. Send it to the "
    "{topic}.",
    "returns-too-soon": "This line ends the function, and there is still work to do after it.",
    "wrong-keyword": "The first word of this line is the wrong one. {topic}",
    "if-or-elif": "The first word of this line is the wrong one. {topic}",
    "indented-too-far": "This line is indented too far, so it is inside the {topic}. It should be "
    "outside.",
    "rest-indented-too-far": "This line and the rest of its block are indented too far, so they "
    "are inside the {topic}. They should run after it.",
    "return-inside-a-loop": "This `return` is inside the {topic}, so it ends the function before "
    "the other items have been seen. Give this answer only after the loop.",
    "return-has-no-value": "This `return` has no value after it, so the function gives None.",
    "parts-for-one-item": "`+=` adds each part of {code} to `{topic}` as a separate item. It "
    "should be added whole, as one item.",
    "one-or-all": "This loop gives {topic}.",
    "item-for-position": "{code} is an item, and `pop` needs the position of the item.",
    "position-for-item": "{code} is a position, and this line needs the item of `{topic}` that is "
    "at that position.",
    "wrong-answer": "This line returns {code}, and the answer for this case must be {topic}.",
    "indented-too-little": "This line is not indented far enough, so it is outside the {topic}. It "
    "should be inside.",
    "wrong-moment": "This line runs at the wrong moment. It should run {topic}.",
    "wrong-parent": "This class does not extend the class that the README names. The parent goes "
    "in brackets after the class's name.",
    "wrong-decorator": "The line that starts with `@` above this method is missing or wrong.",
    "property-not-marked": "`{topic}` is an ordinary method, so without brackets it gives the "
    "method and not its answer. Put `@property` above it.",
    "floor-division": "{code} divides with `//`, which drops the part after the decimal point. "
    "That part is needed here, and `/` keeps it.",
    "value-needs-a-step": "{code} needs one more step here: {topic}.",
    "split-into-parts": "{code} splits the value into its letters or items. Here it should stay "
    "whole, as one item.",
    "empty-pieces": "{code} gives an empty text wherever there is no word between two spaces, or "
    "at an end. `split()`, with nothing in the brackets, gives only the words.",
    "no-default": "{code} gives None when the key is not there. Give `get` a second argument: the "
    "value to use in that case.",
    "key-not-there-yet": "This line adds to {code}, and the first time that key is not there yet. "
    "It needs a starting value.",
    "first-equal-item": "{code} gives the position of the first item that is equal to this one. "
    "When a value repeats, that is the wrong position. Let the loop count the positions.",
    "wrong-space": "The text {code} on this line {topic}.",
    "wrong-sorting": "{code} {topic}.",
    "wrong-slice": "{code} takes the wrong part: it {topic}. A slice `[a:b]` starts at position a, "
    "and stops one before b.",
    "wrong-start": "{code} starts with the wrong value. {topic}",
    "one-item-for-items": "`append` adds {code} whole, as one item. Here each of its items should "
    "be added separately, as `extend` does.",
    "never-started-again": "{code} is set here, before the loop, and it must be set again {topic}.",
    "last-one-left-out": "This line runs only inside the {topic}, and the loop ends before it has "
    "run for the last part. The same step is needed once more, after the loop.",
    "loop-has-no-limit": "This loop continues when {topic}. The condition must test that first.",
    "case-is-missing": "This function needs a separate case, at its start, for when {topic}.",
    "wrong-parameters": "These parameters are different from those in the README. Check their "
    "order and their default values.",
}
# What another first word would do, by the word that is there and the one that is needed.
FIRST_WORDS = {
    ("if", "elif"): "This test is tried even when the one above it was true, and should not be.",
    ("elif", "if"): "`elif` is skipped when the test above it is true. This test is always needed.",
    ("if", "while"): "`if` runs its lines only once, and here they should repeat.",
    ("while", "if"): "`while` repeats its lines, and here they should run only once.",
    ("break", "continue"): "`break` ends the whole loop, and only this pass should end.",
    ("continue", "break"): "`continue` ends only this pass, and the whole loop should end.",
    ("break", "return"): "`break` ends only the loop, and the whole function should end.",
    ("continue", "return"): "`continue` ends only this pass, and the whole function should end.",
}
# One mistake has one name in the class report, whichever layer finds it.
SAME_MISTAKE = {
    "result-not-returned": "nothing-returned",
    "return-is-missing": "nothing-returned",
    "return-has-no-value": "nothing-returned",
    "rest-indented-too-far": "indented-too-far",
    "parts-for-one-item": "items-for-one-item",
    "not-called": "method-not-called",
    "result-not-stored": "result-thrown-away",
    "message-for-an-error": "error-not-raised",
    "error-never-raised": "error-not-raised",
    "wrong-error": "wrong-kind-of-exception",
    "class-for-self": "state-on-the-class",
}

ADDING = {
    "step-is-missing",
    "never-changed",
    "return-is-missing",
    "test-is-incomplete",
    "text-leaves-out",
}
VAGUE = {"wrong-value", "wrong-condition", "wrong-statement", "term-too-many", "line-too-many"}
# One of these that passes a check is rarely an accident, even if other checks still fail.
SELDOM_BY_CHANCE = {
    "boundary",
    "no-floor",
    "text-not-tidied",
    "argument-is-missing",
    "arguments-swapped",
}
# These get many inputs right by accident, so they count only if no fault is then left.
NEEDING_PROOF = {"fixed-value", "line-too-many", "step-is-missing", "return-is-missing"}
# These may rightly leave a test that always goes the same way.
SETTLING = {"boundary", "test-not-needed", "if-or-elif", "line-too-many"}
COMPARING = {"boundary", "wrong-comparison"}
FINE = {*COMPARING, "and-or", "test-is-inverted", "term-is-missing"}
# These can make an error go away for a reason that their words do not give.
PAST_AN_ERROR = {
    "works-on-a-copy",
    "argument-too-many",
    "item-too-many",
    "term-too-many",
    "step-too-many",
    "called-too-soon",
    "wrong-kind-of-value",
}
RENAMING = {"wrong-attribute", "wrong-name", "wrong-function"}
# Any wording will do for a text, so these mend one by accident: an object shows all its fields.
LOOSE_IN_TEXT = {"attribute-for-object", "step-too-many", "wrong-function", "argument-too-many"}
# These make an error go away by getting round it, and add nothing to its explanation.
GETTING_ROUND = {*LOOSE_IN_TEXT, *RENAMING, "test-too-many", "and-or"}
# These bring in a test or a step, which the student's code may have already, on another line.
DOUBLING = {"wrong-condition", "wrong-value", "test-is-incomplete", "step-is-missing", "no-floor"}
# These say themselves that some code should go.
REMOVING = {
    "test-not-needed",
    "line-too-many",
    "test-too-many",
    "term-too-many",
    "returns-too-soon",
    "loop-too-many",
}
# These add a step to a value, which may have gone wrong earlier.
CONVERTING = {"wrong-kind-of-value", "text-or-number", "text-not-tidied"}
MAKING_UP = {*CONVERTING, "off-by-one", "out-by-a-constant", "no-floor", "wrong-range"}
MOVING = {"wrong-moment", "once-for-every-pass", "indented-too-far", "indented-too-little"}
RETURNING = {"result-not-returned", "print-for-return", "return-is-missing"}
ARITHMETIC = {"wrong-number", "wrong-operator", "off-by-one", "out-by-a-constant", "fixed-value"}
