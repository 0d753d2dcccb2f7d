"""The open document, its history, playback and autosave. No module here imports Textual."""
