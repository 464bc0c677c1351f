"""Inviting other browsers to a table, and taking a seat at one."""
