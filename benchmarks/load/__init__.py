"""The parts that site_load.py and move_cost.py share."""
