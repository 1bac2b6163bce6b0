"""One task's lines, to put in order and indent. Only `building` and `judging` run student code."""
