"""A table as a market: `source.parse` a file once, then `reading.read` it under any `Choices`."""
