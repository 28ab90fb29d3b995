"""Views and events, turned into words and page data. No Flask, so any front end can use them."""
