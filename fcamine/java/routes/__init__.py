"""What declarations and code say of HTTP routes. `architecture/routes.py` joins the parts."""
