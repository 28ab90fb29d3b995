"""The background work: due jobs, the sending of notices, and the bots' child process."""
