"""Makes questions by running the student's code. It is imported only where that code may run.

recording   the calls that the stage's checks make
programs    short programs, composed from those calls
running     what a program does, line by line
kinds       each turns a program into one kind of question
compose     chooses the kinds, and drops whatever depends on chance or time
"""
