"""Running the site: the host's commands, checks, the heartbeat, and deleting an account."""
