"""`wsc evaluate`: the papers' measures, and calibration on the user's own archive."""
