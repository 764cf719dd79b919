"""The public face of fcamine: one project and its questions, or several compared."""
