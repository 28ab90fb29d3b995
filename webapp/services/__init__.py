"""What people can do. Each function is one transaction, and refuses with a sentence."""
