"""The database: its connections, schema, migrations and queries. All SQL is in this package."""
