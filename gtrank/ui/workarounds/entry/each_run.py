"""The script that Streamlit runs. Beside `pages/`, a link to a page would run that page's file without the shell.

It is alone in its folder, since Streamlit puts the folder on the import path.
"""

from gtrank.ui import shell

shell.run()
