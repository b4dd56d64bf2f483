"""All that leans on how Streamlit works inside. docs/development.md names the test of each piece."""
