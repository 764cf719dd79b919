"""Groups of components that belong together."""
