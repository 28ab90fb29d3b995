"""The parts of site_load.py."""
