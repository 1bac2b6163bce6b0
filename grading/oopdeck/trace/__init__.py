"""Lets a student see their code run: a trace of its lines and objects, and a prompt."""
