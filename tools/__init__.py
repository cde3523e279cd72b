"""What builds and measures the course. Notebooks never import this."""
