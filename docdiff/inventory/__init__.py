"""What one build documents, and how completely. A generator fills it, and all that follows knows no generator."""
