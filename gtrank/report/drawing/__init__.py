"""What every report is made of: number formats, names, charts and HTML."""
