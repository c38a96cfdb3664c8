"""Decides whether each finding is new, known or suppressed. `gate.run` joins the parts."""
