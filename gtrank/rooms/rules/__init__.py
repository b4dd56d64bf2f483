"""The three activities, as plain functions from stored moves to results. No web or database code is here."""
