"""What people read: HTML pages with their templates, findings and comparisons."""
