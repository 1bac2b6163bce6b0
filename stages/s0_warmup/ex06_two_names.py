"""Task 0.6: Predict: one list

Read the function, and predict the number that it returns.
Do not run the code, and do not change it. A wrong answer costs nothing: you will see why.
"""


def two_names():
    mine = ["ball", "bone"]
    yours = mine
    yours.append("rope")
    yours.append("stick")
    return len(mine)


predicted_length = None  # Replace None with your answer: a number.
