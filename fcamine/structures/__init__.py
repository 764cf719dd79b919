"""Recurring structures among classes, and what they say about each class."""
