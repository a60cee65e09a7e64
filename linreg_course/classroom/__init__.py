"""Grading a class. ``grading.grade`` is the way in, and ``docs/teaching.md`` the manual."""
