"""Reads a table of visits and accounts, or a keyword export, through the importer that markets use."""
