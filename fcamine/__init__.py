"""Find your way into a Java code base."""
