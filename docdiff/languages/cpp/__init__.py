"""Reads and judges c and C++."""
