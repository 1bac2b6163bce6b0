"""Task 0.1: Type a class

Write a class called Ball, with nothing in it yet.

README.md, in this folder, explains the idea and shows an example.
"""

# Write your class below this line.
