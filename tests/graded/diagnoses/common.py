"""Small experiments that the diagnoses of several stages share."""


def refuses(make, *arguments):
    try:
        make(*arguments)
    except Exception:
        return True
    return False
