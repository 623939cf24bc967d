"""What the differences between pages amount to: changed members, changed text, or only another way to build."""
