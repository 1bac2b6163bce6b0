"""Task 0.3: Add a method

Give Bowl a method called fill. bowl.fill(3) adds 3 to the biscuits that are in the bowl.

README.md, in this folder, explains the idea and shows an example.
"""


class Bowl:
    def __init__(self):
        self.biscuits = 0

    # Write your method below this line. Start it as far from the left as this comment.
