"""Workings and drawings."""
