"""What the review routes need beyond the archive."""
