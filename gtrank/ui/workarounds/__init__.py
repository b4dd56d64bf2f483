"""All that leans on how Streamlit works inside."""
