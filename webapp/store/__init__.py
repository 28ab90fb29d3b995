"""The database: its connections, schema, migrations and queries."""
