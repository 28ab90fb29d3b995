"""HTTP in and out, a blueprint for each topic. No SQL, and no rules."""
