"""What a study is and how it changes, with no I/O."""
