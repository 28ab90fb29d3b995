"""What every request shares: sign-in, errors, headers, templating and polling."""
