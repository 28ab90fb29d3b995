"""The site and the `fusefuda` command.

Internal. The stable interfaces are listed in docs/reference.md.
"""
