"""Speed and accuracy measurements. See docs/speed.md and docs/accuracy.md."""
