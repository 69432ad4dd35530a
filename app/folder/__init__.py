"""The site as a folder of files, in which the same Python answers inside the browser."""
