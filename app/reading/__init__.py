"""What people type, paste and upload, turned into inputs for `stats` or a `Problem`."""
