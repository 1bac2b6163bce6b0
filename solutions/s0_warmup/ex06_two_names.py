"""Two names for one list."""


def two_names() -> int:
    mine = ["ball", "bone"]
    yours = mine
    yours.append("rope")
    yours.append("stick")
    return len(mine)


predicted_length = 4
