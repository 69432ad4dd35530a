"""Results as geometry for the SVG macro."""
