"""The file formats of formal contexts."""
