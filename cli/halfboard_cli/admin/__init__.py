"""`halfboard admin`: what the operator does to keep order."""
