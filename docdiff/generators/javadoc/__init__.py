"""Reads the pages that javadoc writes, from JDK 8 on."""
