"""The parts of scripts/make-assets."""
