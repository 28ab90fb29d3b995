"""What people can do, one transaction each. A package may import only those listed below it.

admin, circles, archive, seating, play, notices, tables, accounts.
"""
