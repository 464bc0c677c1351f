"""The Flask app: the factory, what every page shares, and a package for each area."""
