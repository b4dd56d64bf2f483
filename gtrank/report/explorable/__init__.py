"""Interactive pages: a view with its controls in one HTML file, whose frames are all worked out ahead."""
