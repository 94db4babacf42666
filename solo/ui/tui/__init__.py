"""The full-screen notebook, on Textual."""
