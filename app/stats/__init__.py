"""Numbers in, frozen results out. Knows no text, language or HTTP."""
