"""The public functions and types, which `idatui` exports and `docs/library.md` describes."""
