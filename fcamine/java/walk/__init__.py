"""The one walk over a type's code, which gives its relations and members."""
