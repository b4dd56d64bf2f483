"""Parts of a page that follow a slider in the browser, from frames that Python renders when the browser asks."""
