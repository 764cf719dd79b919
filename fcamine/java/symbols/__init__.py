"""What names mean across files: classes, their members, and the rules of Java's types."""
