"""The graded exercises: ``checker`` marks them, and each ``set_NN`` file holds one lesson's.

A set's file is its only source. The blank and the solved notebook are both made from it.
"""
