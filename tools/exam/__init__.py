"""Printable exams, made from the same questions as the drills."""
