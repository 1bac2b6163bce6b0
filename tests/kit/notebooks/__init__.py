"""Tests of the lessons, of the API that they use, and of the class diagram."""
